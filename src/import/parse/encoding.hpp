#pragma once

// Turning the bytes of a text file into UTF-8.

#include <string>
#include <string_view>

namespace flipsheet::formats {

/// A file's text as UTF-8, without a byte-order mark. It is UTF-8 already, unless such a mark or an XML declaration
/// says otherwise. Throws an `Error` with the line of the first byte that is not text.
std::string decode_text(std::string_view bytes);
/// For a name that is no part of a text file. What is not UTF-8 becomes the replacement character.
std::string to_utf8(std::string_view bytes);
/// What is not a character becomes the replacement character.
void append_utf8(std::string& text, char32_t code);
/// The character that a byte stands for in Windows-1252.
char32_t from_windows_1252(unsigned char byte) noexcept;

} // namespace flipsheet::formats
