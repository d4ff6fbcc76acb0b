#pragma once

// Turning the bytes of a text file into UTF-8.

#include <string>
#include <string_view>

namespace flipsheet::formats {

struct DecodedText {
    std::string text{};   ///< UTF-8, with lines ending in '\n' and no byte-order mark.
    bool guessed = false; ///< It was not Unicode, and was read as Windows-1252.
};

/// Reads UTF-8, UTF-16 or UTF-32, with or without a byte-order mark, or else Windows-1252.
DecodedText decode_text(std::string_view bytes);
/// Leaves valid UTF-8 as it is, and reads anything else as Windows-1252.
std::string to_utf8(std::string_view bytes);
void append_utf8(std::string& text, char32_t code);

} // namespace flipsheet::formats
