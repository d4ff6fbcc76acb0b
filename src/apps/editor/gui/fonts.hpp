#pragma once

#include <imgui.h>

#include <string_view>

namespace flipsheet::tool {

/// Gives Dear ImGui the system's font, with a glyph for each character that has been asked for. It belongs to the
/// current context.
class Fonts {
public:
    Fonts();
    Fonts(const Fonts&) = delete;
    Fonts& operator=(const Fonts&) = delete;
    ~Fonts() = default;
    static Fonts& current() { return *static_cast<Fonts*>(ImGui::GetIO().UserData); }

    /// The characters of a UTF-8 text show from the next `update` on.
    void need(std::string_view text);
    /// Comes before a frame begins. `density` is the pixels that one of the window's units takes.
    void update(float density);

    /// For a title. Null stands for the usual font.
    [[nodiscard]] ImFont* large() const { return large_; }

private:
    ImFontGlyphRangesBuilder characters_;
    ImVector<ImU32> built_for_;
    ImVector<ImWchar> ranges_; ///< The fonts point to them.
    float density_ = 0;
    ImFont* large_ = nullptr;
};

} // namespace flipsheet::tool
