#include "import/parse/strings.hpp"
#include "core/concat.hpp"
#include "import/parse/encoding.hpp"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <cmath>

namespace flipsheet::formats {

std::string_view trim(std::string_view text) noexcept {
    constexpr std::string_view space = " \t\r\n";
    text.remove_prefix(std::min(text.find_first_not_of(space), text.size()));
    return text.substr(0, text.find_last_not_of(space) + 1);
}

std::string lower_case(std::string_view text) {
    std::string result(text);
    std::ranges::transform(result, result.begin(), [](char c) { return lower_case(c); });
    return result;
}

std::optional<double> parse_number(std::string_view text) noexcept {
    text = trim(text);
    text.remove_prefix(text.starts_with('+') && !text.starts_with("+-") ? 1 : 0);
    double value = 0;
    // A number too small for a double counts as zero, so only the end and the value are looked at, and not the error.
    const char* const end = fast_float::from_chars(text.data(), text.data() + text.size(), value).ptr;
    const bool is_whole_text = !text.empty() && end == text.data() + text.size();
    return is_whole_text && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

std::string cite(std::string_view name) {
    const auto continues_character = [](char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80; };
    std::size_t length = std::min<std::size_t>(name.size(), 200);
    while (length > 0 && length < name.size() && continues_character(name[length])) {
        --length;
    }
    std::string text = to_utf8(name.substr(0, length));
    std::ranges::replace_if(
        text, [](char c) { return static_cast<unsigned char>(c) < ' '; }, '?');
    return concat("'", text, length < name.size() ? "...'" : "'");
}

} // namespace flipsheet::formats
