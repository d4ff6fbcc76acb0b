#pragma once

#include <cstdint>
#include <span>

// What layout needs to know of characters. unicode.cpp asks libraries, and unicode_basics.cpp stands in without them.
namespace flipsheet::unicode {

/// How deeply a character is embedded in text of the other direction. It is odd for one that runs from right to left.
using Level = std::int8_t;

/// Whether it belongs to the character before it, as an accent does.
bool is_mark(char32_t code) noexcept;
/// Its tag in ISO 15924; or 0 for one that takes the script of its neighbours, as a digit does.
std::uint32_t script_of(char32_t code) noexcept;
/// Whether the letters of a script are joined to one another, so that they cannot be spaced out.
bool is_joined(std::uint32_t script) noexcept;
/// What it looks like in text that runs from right to left: '(' for ')'.
char32_t mirrored(char32_t code) noexcept;

/// Gives each character of a paragraph its level, in an array of zeros, and returns that of the paragraph.
Level find_levels(std::span<const char32_t> paragraph, std::span<Level> levels);
/// Sets each of `after` to whether a line may end after that character.
void find_line_breaks(std::span<const char32_t> text, std::span<char> after);

} // namespace flipsheet::unicode
