#include "import/parse/encoding.hpp"
#include "core/concat.hpp"
#include "import/parse/strings.hpp"

#include <flipsheet/core/error.hpp>

#include <utf8.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <iterator>

namespace flipsheet::formats {
namespace {

using namespace std::string_view_literals;

[[noreturn]] void refuse_text(std::string_view before, ErrorCode code, std::string_view cause) {
    throw Error(code, concat(cause, " save it as UTF-8")).at(concat("line ", std::ranges::count(before, '\n') + 1));
}

/// For UTF-16 and UTF-32, after the byte-order mark.
template <class Unit> std::string from_wide(std::string_view bytes, bool big_endian) {
    std::basic_string<Unit> units((bytes.size() + sizeof(Unit) - 1) / sizeof(Unit), 0);
    for (std::size_t i = 0; i < bytes.size(); ++i) {
        const std::size_t byte = big_endian ? sizeof(Unit) - 1 - i % sizeof(Unit) : i % sizeof(Unit);
        units[i / sizeof(Unit)] |= static_cast<Unit>(Unit{static_cast<unsigned char>(bytes[i])} << (8 * byte));
    }
    std::string text;
    try {
        sizeof(Unit) == 2 ? utf8::utf16to8(units.begin(), units.end(), std::back_inserter(text))
                          : utf8::utf32to8(units.begin(), units.end(), std::back_inserter(text));
    } catch (const utf8::exception&) {
        refuse_text(text, ErrorCode::corrupt, "it is not in the encoding that its byte-order mark names;");
    }
    return text;
}

/// Latin-1 is a part of Windows-1252, and files that declare it often use the rest.
bool declares_windows_1252(std::string_view bytes) {
    const std::string declaration = bytes.starts_with("<?xml") ? lower_case(bytes.substr(0, bytes.find('>'))) : "";
    return std::ranges::any_of(std::array{"windows-1252", "iso-8859-1'", "iso-8859-1\"", "latin1"},
                               [&](const char* name) { return declaration.find(name) != std::string::npos; });
}

std::string as_declared(std::string_view bytes) {
    if (bytes.starts_with("\xFF\xFE\0\0"sv) || bytes.starts_with("\0\0\xFE\xFF"sv)) {
        return from_wide<char32_t>(bytes.substr(4), bytes[0] == '\0');
    }
    if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
        return from_wide<char16_t>(bytes.substr(2), bytes[0] == '\xFE');
    }
    if (!declares_windows_1252(bytes)) {
        return std::string(bytes.substr(bytes.starts_with("\xEF\xBB\xBF") ? 3 : 0));
    }
    std::string text;
    for (const char byte : bytes) {
        append_utf8(text, from_windows_1252(static_cast<unsigned char>(byte)));
    }
    return text;
}

} // namespace

char32_t from_windows_1252(unsigned char byte) noexcept {
    // It is Latin-1 but for these 32, from 0x80.
    constexpr std::u32string_view special = U"€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8DŽ\x8F\x90‘’“”•–—˜™š›œ\x9DžŸ";
    static_assert(special.size() == 32);
    return byte >= 0x80 && byte < 0xA0 ? special[byte - 0x80] : byte;
}

void append_utf8(std::string& text, char32_t code) {
    try {
        utf8::append(static_cast<std::uint32_t>(code), std::back_inserter(text));
    } catch (const utf8::invalid_code_point&) {
        text += "\xEF\xBF\xBD"; // U+FFFD, the replacement character.
    }
}

std::string to_utf8(std::string_view bytes) {
    std::string text;
    utf8::replace_invalid(bytes.begin(), bytes.end(), std::back_inserter(text));
    return text;
}

std::string decode_text(std::string_view bytes) {
    std::string text = as_declared(bytes);
    text.erase(text.find_last_not_of('\0') + 1); // Some writers end with a terminator.
    if (const std::size_t zero = text.find('\0'); zero != std::string::npos) {
        refuse_text(std::string_view(text).substr(0, zero), ErrorCode::unsupported,
                    "it has a zero byte, so it is in none of the formats that are read here, or it is UTF-16 without a "
                    "byte-order mark. If it is text,");
    }
    if (const auto bad = utf8::find_invalid(text.begin(), text.end()); bad != text.end()) {
        refuse_text({text.begin(), bad}, ErrorCode::corrupt, "it has a byte that is not UTF-8;");
    }
    return text;
}

} // namespace flipsheet::formats
