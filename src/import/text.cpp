#include "import/text.hpp"
#include "core/text.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>

namespace flipsheet::formats {
namespace {

using namespace std::string_view_literals;

constexpr char32_t replacement = 0xFFFD;

constexpr bool is_surrogate(char32_t code) { return code >= 0xD800 && code < 0xE000; }
constexpr char lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }
constexpr bool continues(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80; }

bool is_utf8(std::string_view bytes) {
    for (std::size_t i = 0; i < bytes.size();) {
        const auto lead = static_cast<unsigned char>(bytes[i++]);
        if (lead < 0x80) {
            continue;
        }
        const std::size_t more = lead >= 0xF0 ? 3 : 1 + static_cast<std::size_t>(lead >= 0xE0);
        if (lead < 0xC0 || lead > 0xF4 || bytes.size() - i < more) {
            return false;
        }
        char32_t code = lead & (0x3FU >> more);
        for (const std::size_t end = i + more; i < end; ++i) {
            if (!continues(bytes[i])) {
                return false;
            }
            code = code << 6U | (static_cast<unsigned char>(bytes[i]) & 0x3FU);
        }
        constexpr std::array<char32_t, 4> least{0, 0x80, 0x800, 0x10000};
        if (code < least[more] || code > 0x10FFFF || is_surrogate(code)) {
            return false;
        }
    }
    return true;
}

std::string from_windows_1252(std::string_view bytes) {
    // It is Latin-1 but for these 32, from 0x80.
    constexpr std::u32string_view special = U"€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8DŽ\x8F\x90‘’“”•–—˜™š›œ\x9DžŸ";
    static_assert(special.size() == 32);
    std::string text;
    for (const char byte : bytes) {
        const char32_t code = static_cast<unsigned char>(byte);
        append_utf8(text, code >= 0x80 && code < 0xA0 ? special[code - 0x80] : code);
    }
    return text;
}

struct Encoding {
    std::size_t unit = 1;
    bool big_endian = false;
};

/// Without a byte-order mark, the zero bytes of a first character that is ASCII tell.
Encoding encoding_of(std::string_view bytes) {
    if (bytes.size() < 4) {
        return {};
    }
    if (bytes.starts_with("\0\0"sv) || bytes.substr(2, 2) == "\0\0"sv) {
        return {4, bytes[0] == '\0'};
    }
    if (bytes.starts_with("\xFE\xFF") || bytes[0] == '\0') {
        return {2, true};
    }
    return {bytes.starts_with("\xFF\xFE") || bytes[1] == '\0' ? 2U : 1U};
}

std::string from_wide(std::string_view bytes, Encoding encoding) {
    const auto unit = [&](std::size_t number) {
        char32_t code = 0;
        for (std::size_t i = 0; i < encoding.unit; ++i) {
            const std::size_t place = number * encoding.unit + (encoding.big_endian ? i : encoding.unit - 1 - i);
            code = code << 8U | static_cast<unsigned char>(bytes[place]);
        }
        return code;
    };
    std::string text;
    const std::size_t count = bytes.size() / encoding.unit;
    for (std::size_t i = 0; i < count; ++i) {
        char32_t code = unit(i);
        if (code >> 10U == 0xD800 >> 10U && i + 1 < count && unit(i + 1) >> 10U == 0xDC00 >> 10U) {
            code = 0x10000 + ((code & 0x3FFU) << 10U | (unit(++i) & 0x3FFU));
        }
        append_utf8(text, code);
    }
    return text;
}

void unify_line_ends(std::string& text) {
    std::size_t out = std::min(text.find('\r'), text.size());
    for (std::size_t in = out; in < text.size(); ++in) {
        if (text[in] != '\r') {
            text[out++] = text[in];
            continue;
        }
        // A file that was converted twice has "\r\r\n".
        const std::string_view rest = std::string_view(text).substr(in);
        if (!rest.starts_with("\r\n") && !rest.starts_with("\r\r\n")) {
            text[out++] = '\n';
        }
    }
    text.resize(out);
}

std::string_view take_digits(std::string_view& text) {
    const std::string_view digits(text.data(), std::ranges::find_if_not(text, is_digit) - text.begin());
    text.remove_prefix(digits.size());
    return digits;
}

/// Returns whether it was a minus.
bool take_sign(std::string_view& text) {
    const bool negative = text.starts_with('-');
    text.remove_prefix(negative || text.starts_with('+') ? 1 : 0);
    return negative;
}

std::string_view without_zeros(std::string_view digits) {
    return digits.substr(std::min(digits.find_first_not_of('0'), digits.size()));
}

} // namespace

void append_utf8(std::string& text, char32_t code) {
    if (code < 0x80) {
        text += static_cast<char>(code);
        return;
    }
    code = code > 0x10FFFF || is_surrogate(code) ? replacement : code;
    unsigned more = code < 0x800 ? 1 : 2 + static_cast<unsigned>(code >= 0x10000);
    text += static_cast<char>(0xFF80U >> more | code >> (6 * more));
    while (more-- > 0) {
        text += static_cast<char>(0x80U | (code >> (6 * more) & 0x3FU));
    }
}

std::string to_utf8(std::string_view bytes) { return is_utf8(bytes) ? std::string(bytes) : from_windows_1252(bytes); }

DecodedText decode_text(std::string_view bytes) {
    constexpr std::string_view mark = "\xEF\xBB\xBF";
    const Encoding encoding = encoding_of(bytes);
    DecodedText decoded;
    std::string& text = decoded.text;
    if (encoding.unit > 1) {
        text = from_wide(bytes, encoding);
    } else {
        bytes.remove_prefix(bytes.starts_with(mark) ? mark.size() : 0);
        decoded.guessed = !is_utf8(bytes);
        text = decoded.guessed ? from_windows_1252(bytes) : std::string(bytes);
    }
    text.erase(0, text.starts_with(mark) ? mark.size() : 0);
    // Some writers end with a terminator, and DOS with Ctrl-Z.
    text.erase(text.find_last_not_of("\0\x1A"sv) + 1);
    unify_line_ends(text);
    return decoded;
}

std::string_view trim(std::string_view text) noexcept {
    constexpr std::string_view space = " \t\n";
    text.remove_prefix(std::min(text.find_first_not_of(space), text.size()));
    return text.substr(0, text.find_last_not_of(space) + 1);
}

std::string lower_case(std::string_view text) {
    std::string result(text);
    std::ranges::transform(result, result.begin(), lower);
    return result;
}

// `strtod` follows the locale, and not every standard library has `from_chars` for floating point.
std::optional<double> parse_number(std::string_view text) noexcept {
    text = trim(text);
    const bool negative = take_sign(text);
    const std::string_view whole = take_digits(text);
    std::string_view fraction;
    if (text.starts_with('.')) {
        text.remove_prefix(1);
        fraction = take_digits(text).substr(0, 40);
    }
    const auto value_of = [](double value, std::string_view digits) {
        for (const char digit : digits) {
            value = value * 10 + (digit - '0');
        }
        return value;
    };
    double exponent = 0;
    if (text.size() > 1 && lower(text[0]) == 'e' && is_digit(text.back())) {
        text.remove_prefix(1);
        exponent = take_sign(text) ? -1 : 1;
        exponent *= value_of(0, take_digits(text));
    }
    exponent -= static_cast<double>(fraction.size());
    const double digits = value_of(value_of(0, whole), fraction);
    const double value = exponent < 0 ? digits / std::pow(10.0, -exponent) : digits * std::pow(10.0, exponent);
    if (!text.empty() || (whole.empty() && fraction.empty()) || !std::isfinite(value)) {
        return std::nullopt;
    }
    return negative ? -value : value;
}

std::string cite(std::string_view name) {
    std::size_t length = std::min<std::size_t>(name.size(), 200);
    while (length > 0 && length < name.size() && continues(name[length])) {
        --length;
    }
    std::string text = to_utf8(name.substr(0, length));
    std::ranges::replace_if(
        text, [](char c) { return static_cast<unsigned char>(c) < ' '; }, '?');
    return concat("'", text, length < name.size() ? "...'" : "'");
}

bool natural_less(std::string_view a, std::string_view b) noexcept {
    const bool breaks_tie = a < b;
    while (!a.empty() && !b.empty()) {
        if (is_digit(a[0]) && is_digit(b[0])) {
            const std::string_view x = without_zeros(take_digits(a));
            const std::string_view y = without_zeros(take_digits(b));
            if (x != y) {
                return x.size() != y.size() ? x.size() < y.size() : x < y;
            }
        } else if (lower(a[0]) != lower(b[0])) {
            return static_cast<unsigned char>(lower(a[0])) < static_cast<unsigned char>(lower(b[0]));
        } else {
            a.remove_prefix(1);
            b.remove_prefix(1);
        }
    }
    return a.empty() && b.empty() ? breaks_tie : a.empty();
}

std::string image_extension(std::string_view name) {
    constexpr std::array known{".png"sv, ".jpg"sv, ".jpeg"sv, ".bmp"sv, ".tga"sv, ".gif"sv};
    std::string extension = lower_case(name.substr(std::min(name.rfind('.'), name.size())));
    return std::ranges::count(known, extension) > 0 ? extension : std::string();
}

std::optional<NumberedName> split_number(std::string_view name, std::size_t most_digits) {
    // Frames are named after source files of any kind, but "walk.2" ends in a number.
    const std::size_t dot = name.rfind('.');
    if (dot != std::string_view::npos && name.find_first_of("0123456789/ ", dot) == std::string_view::npos) {
        name = name.substr(0, dot);
    }
    if (const std::size_t at = name.rfind('@'); at != std::string_view::npos && name.ends_with('x') &&
                                                parse_number(name.substr(at + 1, name.size() - at - 2))) {
        name = name.substr(0, at); // A resolution, as in "walk_1@2x".
    }
    name.remove_suffix(name.ends_with(')') ? 1 : 0);
    const std::size_t first_digit =
        std::max(name.find_last_not_of("0123456789") + 1, name.size() - std::min(most_digits, name.size()));
    if (first_digit == name.size()) {
        return std::nullopt;
    }
    const std::string_view stem = name.substr(0, first_digit);
    return NumberedName{stem.substr(0, stem.find_last_not_of("_- ./(#") + 1), name.substr(first_digit)};
}

std::string UniqueNames::claim(const std::string& name) {
    const auto [entry, is_new] = uses_.try_emplace(name, 1);
    std::string claimed = name;
    for (bool is_free = is_new; !is_free; is_free = uses_.try_emplace(claimed, 1).second) {
        claimed = concat(name, "#", ++entry->second);
    }
    return claimed;
}

} // namespace flipsheet::formats
