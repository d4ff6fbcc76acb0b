#pragma once

// Small controls that several panels use. Names come from files, so they are kept out of ImGui's labels, in which
// "##" has a meaning.

#include <flipsheet/math/geometry.hpp>

#include <imgui.h>

#include <functional>
#include <optional>
#include <span>
#include <string>

namespace flipsheet::tool::widgets {

inline constexpr ImU32 gold = IM_COL32(255, 200, 80, 255);
inline constexpr ImU32 red = IM_COL32(255, 120, 110, 255);
inline constexpr ImU32 green = IM_COL32(140, 220, 140, 255);
inline constexpr ImU32 blue = IM_COL32(110, 190, 255, 255);
inline constexpr ImU32 grey = IM_COL32(160, 165, 180, 255);

inline ImVec2 im(Vec2 point) { return {point.x, point.y}; }
inline Vec2 vec(ImVec2 point) { return {point.x, point.y}; }

/// Wrapped text. An empty one takes no room.
void paragraph(const std::string& text, ImU32 color = grey);
void heading(const char* text);
/// Text on a dark ground, at a point of the window.
void tag(Vec2 corner, const std::string& text, ImU32 color);
/// Explains the last control while the pointer is on it.
void hint(const std::string& text);
/// Puts the next control, which is so wide, on the same line if there is room.
void flow(float width);

/// Follows the last control on its line if there is room, unless `starts_line`.
bool button(const std::string& label, const std::string& help, bool enabled = true, bool starts_line = false);
/// Starts a line with a label, and gives the rest of it to the next control.
void row_label(const char* label);
/// Gives the text once the user has changed it and left the field. `width` is as for `ImGui::SetNextItemWidth`.
std::optional<std::string> text_field(const char* id, const std::string& text, float width,
                                      const char* placeholder = "");
/// Gives the option that the user chose. `empty` is shown for an option or a value that is empty.
std::optional<std::string> choice(const char* id, const std::string& value, std::span<const std::string> options,
                                  float width, const char* empty = "");
/// A scrolling list, of which only the visible rows cost anything. Gives the row that was clicked.
std::optional<int> list(const char* id, float height, int count, int selected,
                        const std::function<std::string(int)>& text);

/// Makes the ids of the controls in a scope differ from those with the same labels elsewhere.
struct IdScope {
    explicit IdScope(int id) { ImGui::PushID(id); }
    explicit IdScope(const std::string& id) { ImGui::PushID(id.c_str()); }
    IdScope(const IdScope&) = delete;
    IdScope& operator=(const IdScope&) = delete;
    ~IdScope() { ImGui::PopID(); }
};

} // namespace flipsheet::tool::widgets
