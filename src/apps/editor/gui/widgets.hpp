#pragma once

// Small controls that several panels use. Names come from files, so they are kept out of ImGui's labels, in which
// "##" has a meaning.

#include "apps/editor/gui/theme.hpp"

#include <flipsheet/math/geometry.hpp>

#include <functional>
#include <optional>
#include <span>
#include <string>

namespace flipsheet::tool::widgets {

inline ImVec2 im(Vec2 point) { return {point.x, point.y}; }
inline Vec2 vec(ImVec2 point) { return {point.x, point.y}; }

/// The room that a button with a cross takes at the end of a line.
inline constexpr float cross_width = 31;

/// Gives ImGui a user's text, in any script, for which the font then gets its glyphs.
const char* shown(const std::string& text);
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
/// One of a set of buttons, of which that which `is_on` stands out.
bool toggle(const std::string& label, const std::string& help, bool is_on, bool starts_line = false);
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

/// One row of a list that has pictures.
struct PictureRow {
    std::string text;
    std::string detail; ///< Fainter, and below the text.
};
inline constexpr float picture_side = 40;
/// As `list`. `row(number, area)` is also to put the row's picture in that area of the window, and `paint()` is called
/// while the list still clips what is drawn.
std::optional<int> picture_list(const char* id, float height, int count, int selected,
                                const std::function<PictureRow(int, Bounds)>& row, const std::function<void()>& paint);

/// Makes the ids of the controls in a scope differ from those with the same labels elsewhere.
struct IdScope {
    explicit IdScope(int id) { ImGui::PushID(id); }
    explicit IdScope(const std::string& id) { ImGui::PushID(id.c_str()); }
    IdScope(const IdScope&) = delete;
    IdScope& operator=(const IdScope&) = delete;
    ~IdScope() { ImGui::PopID(); }
};

} // namespace flipsheet::tool::widgets
