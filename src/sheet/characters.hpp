#pragma once

#include "core/concat.hpp"

#include <flipsheet/core/error.hpp>

#include <utf8.h>

#include <iterator>

namespace flipsheet {

/// The code points of a list of a font's characters, without its line breaks. Throws `Error` if it is not UTF-8.
inline std::u32string listed_characters(std::string_view text) {
    if (const auto bad = utf8::find_invalid(text.begin(), text.end()) - text.begin(); bad != std::ssize(text)) {
        throw Error(ErrorCode::invalid_argument, concat("the font's characters are not UTF-8, at byte ", bad));
    }
    text.remove_prefix(text.starts_with("\xEF\xBB\xBF") ? 3 : 0);
    std::u32string characters;
    utf8::utf8to32(text.begin(), text.end(), std::back_inserter(characters));
    std::erase_if(characters, [](char32_t character) { return character == U'\n' || character == U'\r'; });
    return characters;
}

} // namespace flipsheet
