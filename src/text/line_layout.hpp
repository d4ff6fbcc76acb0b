#pragma once

#include "sprites/parts/composite.hpp"

#include <flipsheet/text/text.hpp>

namespace flipsheet {

bool is_valid(const TextStyle& style) noexcept;

/// Turns texts into parts. It keeps only working memory.
class TextLayout {
public:
    /// `font` has a space and U+FFFD, and `frames` are those of its sheet. Replaces the parts and the box of `out`.
    void lay_out(const Font& font, std::span<const Frame> frames, std::string_view text, const TextStyle& style,
                 FixedParts& out);

private:
    struct Character {
        char32_t code;
        const Glyph* glyph; ///< Null for a line break.
        std::size_t byte;
        Color color = white;
        float x = 0; ///< Of the pen, within its line.
    };
    struct Line {
        std::size_t first;
        std::size_t end;
        float width;
    };

    void decode(const Font& font, std::string_view text);
    void color(std::span<const ColorSpan> spans);
    /// Returns where the next line begins.
    std::size_t add_line(const Font& font, std::size_t first, const TextStyle& style);

    std::vector<Character> characters_;
    std::vector<Line> lines_;
};

} // namespace flipsheet
