#pragma once

// Reading words and numbers, the same way in every locale.

#include <optional>
#include <string>
#include <string_view>

namespace flipsheet::formats {

std::string_view trim(std::string_view text) noexcept;
/// Of ASCII letters only.
std::string lower_case(std::string_view text);
constexpr char lower_case(char c) noexcept { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }
constexpr bool is_digit(char c) noexcept { return c >= '0' && c <= '9'; }

/// A finite decimal number that is the whole of `text`, apart from spaces around it.
std::optional<double> parse_number(std::string_view text) noexcept;

/// A name in quotes for a message, shortened and without control characters.
std::string cite(std::string_view name);

} // namespace flipsheet::formats
