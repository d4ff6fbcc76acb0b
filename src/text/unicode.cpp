#include "text/unicode.hpp"

#include <fribidi.h>
#include <hb.h>
#include <linebreak.h>

#include <algorithm>
#include <array>
#include <new>
#include <string_view>
#include <vector>

namespace flipsheet::unicode {
namespace {

/// Small kana and the mark of a long vowel. By Unicode's default no line begins with one, but libunibreak allows it.
bool is_small_kana(char32_t code) noexcept {
    constexpr std::u32string_view listed = U"ぁぃぅぇぉっゃゅょゎゕゖァィゥェォッャュョヮヵヶー";
    return listed.find(code) != std::u32string_view::npos || (code >= 0x31F0 && code <= 0x31FF) ||
           (code >= 0xFF67 && code <= 0xFF70);
}

} // namespace

bool is_mark(char32_t code) noexcept {
    const hb_unicode_general_category_t kind = hb_unicode_general_category(hb_unicode_funcs_get_default(), code);
    return kind == HB_UNICODE_GENERAL_CATEGORY_NON_SPACING_MARK || kind == HB_UNICODE_GENERAL_CATEGORY_SPACING_MARK ||
           kind == HB_UNICODE_GENERAL_CATEGORY_ENCLOSING_MARK;
}

std::uint32_t script_of(char32_t code) noexcept {
    const hb_script_t script = hb_unicode_script(hb_unicode_funcs_get_default(), code);
    return script == HB_SCRIPT_COMMON || script == HB_SCRIPT_INHERITED || script == HB_SCRIPT_UNKNOWN ? 0 : script;
}

bool is_joined(std::uint32_t script) noexcept {
    constexpr std::array joined{HB_SCRIPT_ARABIC,     HB_SCRIPT_SYRIAC,  HB_SCRIPT_NKO,     HB_SCRIPT_MONGOLIAN,
                                HB_SCRIPT_DEVANAGARI, HB_SCRIPT_BENGALI, HB_SCRIPT_GURMUKHI};
    return std::ranges::count(joined, static_cast<hb_script_t>(script)) > 0;
}

char32_t mirrored(char32_t code) noexcept { return hb_unicode_mirroring(hb_unicode_funcs_get_default(), code); }

Level find_levels(std::span<const char32_t> paragraph, std::span<Level> levels) {
    const auto* const codes = reinterpret_cast<const FriBidiChar*>(paragraph.data());
    const auto count = static_cast<FriBidiStrIndex>(paragraph.size());
    std::vector<FriBidiCharType> types(paragraph.size());
    std::vector<FriBidiBracketType> brackets(paragraph.size());
    fribidi_get_bidi_types(codes, count, types.data());
    fribidi_get_bracket_types(codes, count, types.data(), brackets.data());
    FriBidiParType direction = FRIBIDI_PAR_ON;
    if (fribidi_get_par_embedding_levels_ex(types.data(), brackets.data(), count, &direction, levels.data()) == 0) {
        throw std::bad_alloc();
    }
    return direction == FRIBIDI_PAR_RTL ? 1 : 0;
}

void find_line_breaks(std::span<const char32_t> text, std::span<char> after) {
    [[maybe_unused]] static const bool is_ready = (init_linebreak(), true);
    set_linebreaks_utf32(reinterpret_cast<const utf32_t*>(text.data()), text.size(), nullptr, after.data());
    for (std::size_t i = 0; i < text.size(); ++i) {
        const bool is_allowed = after[i] == LINEBREAK_MUSTBREAK || after[i] == LINEBREAK_ALLOWBREAK;
        after[i] = is_allowed && (i + 1 == text.size() || text[i] == 0x200B || !is_small_kana(text[i + 1])) ? 1 : 0;
    }
}

} // namespace flipsheet::unicode
