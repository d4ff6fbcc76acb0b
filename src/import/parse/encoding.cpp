#include "import/parse/encoding.hpp"

#include <utf8.h>

#include <algorithm>
#include <cstdint>
#include <iterator>

namespace flipsheet::formats {
namespace {

using namespace std::string_view_literals;

bool is_utf8(std::string_view bytes) { return utf8::is_valid(bytes.begin(), bytes.end()); }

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

/// What is not a character, such as half of a surrogate pair, becomes the replacement character.
std::string from_wide(std::string_view bytes, Encoding encoding) {
    std::u32string units(bytes.size() / encoding.unit, 0);
    for (std::size_t i = 0; i < units.size() * encoding.unit; ++i) {
        const std::size_t byte = encoding.big_endian ? encoding.unit - 1 - i % encoding.unit : i % encoding.unit;
        units[i / encoding.unit] |= char32_t{static_cast<unsigned char>(bytes[i])} << (8 * byte);
    }
    std::string text;
    for (auto unit = units.begin(); unit != units.end(); ++unit) {
        if (*unit >> 10U == 0xD800 >> 10U && unit + 1 != units.end() && unit[1] >> 10U == 0xDC00 >> 10U) {
            utf8::utf16to8(unit, unit + 2, std::back_inserter(text));
            ++unit;
        } else {
            append_utf8(text, *unit);
        }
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

} // namespace

void append_utf8(std::string& text, char32_t code) {
    try {
        utf8::append(static_cast<std::uint32_t>(code), std::back_inserter(text));
    } catch (const utf8::invalid_code_point&) {
        text += "\xEF\xBF\xBD"; // U+FFFD, the replacement character.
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

} // namespace flipsheet::formats
