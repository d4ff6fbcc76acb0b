#pragma once

// Reading text and names, the same way for every format and in every locale.

#include <cstddef>
#include <map>
#include <optional>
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

std::string_view trim(std::string_view text) noexcept;
/// Of ASCII letters only.
std::string lower_case(std::string_view text);
constexpr bool is_digit(char c) noexcept { return c >= '0' && c <= '9'; }

/// A finite decimal number that is the whole of `text`, apart from spaces around it.
std::optional<double> parse_number(std::string_view text) noexcept;

/// A name in quotes for a message, shortened and without control characters.
std::string cite(std::string_view name);

/// Orders runs of digits by their value and letters without regard to case: "a2" comes before "A10".
bool natural_less(std::string_view a, std::string_view b) noexcept;

/// The extension in lower case, such as ".png", if it is one of an image that can be read; otherwise empty.
std::string image_extension(std::string_view name);

struct NumberedName {
    std::string_view stem;   ///< "walk" of "walk_02.png" or "walk (2)".
    std::string_view number; ///< "02"
};
/// The number is the last digits of the name, up to `most_digits` of them.
std::optional<NumberedName> split_number(std::string_view name, std::size_t most_digits = std::string_view::npos);

/// Hands out each name once: the second "idle" is "idle#2".
class UniqueNames {
public:
    std::string claim(const std::string& name);

private:
    std::map<std::string, int> uses_;
};

} // namespace flipsheet::formats
