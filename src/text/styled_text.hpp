#pragma once

#include "text/sheet_font.hpp"
#include "text/unicode.hpp"

#include <flipsheet/text/text.hpp>

namespace flipsheet {

bool is_valid(const TextStyle& style) noexcept;

/// The number of no span.
inline constexpr std::uint32_t no_span = ~std::uint32_t{0};

/// A character with all that the style and the fonts say of it.
struct Character {
    enum Kind : std::uint8_t {
        letter,
        space,     ///< It does not count at the end of a line.
        mark,      ///< It belongs to the character before it, as does the next kind.
        invisible, ///< It only guides the layout, as a joiner does.
        line_break,
        icon,
    };

    std::size_t byte = 0;
    Kind kind = letter;
    unicode::Level level = 0;
    bool is_shaped = false;     ///< It is taken from its font's file.
    SheetFont* asked = nullptr; ///< The font that the style asks for.
    SheetFont* font = nullptr;  ///< That, or a fallback.
    Color color = white;
    std::uint32_t motion = no_span;
    std::uint32_t icon_span = no_span;
    std::uint32_t script = 0;

    [[nodiscard]] bool continues() const noexcept { return kind == mark || kind == invisible; }
};

/// A string as its characters, in the order of reading. It keeps its memory from one text to the next.
class StyledText {
public:
    void set(SheetFont& font, std::string_view text, const TextStyle& style);
    /// Finds the levels of a paragraph's characters, and returns its own.
    unicode::Level find_levels(Range paragraph);
    /// Makes a character another, in whichever font has that.
    void replace(std::size_t place, char32_t code);
    /// Appends an ellipsis that is like a character.
    void append_ellipsis(Character like);
    void erase(Range range);

    std::vector<char32_t> codes;
    std::vector<Character> characters; ///< One for each of `codes`.
    std::size_t bytes = 0;

private:
    void decode(std::string_view text, std::span<const IconSpan> icons);
    void append(char32_t code, std::size_t byte);
    template <class Span> void paint(const std::vector<Span>& spans, auto give);
    [[nodiscard]] SheetFont* first_font(SheetFont& asked, auto is_wanted) const;
    void choose_font(Range range);
    void find_scripts();

    SheetFont* own_ = nullptr;
    std::vector<std::size_t> unpainted_; ///< For each character, itself if no span has it yet, or else a later one.
    std::vector<unicode::Level> levels_;
};

} // namespace flipsheet
