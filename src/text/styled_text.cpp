#include "text/styled_text.hpp"

#include <numeric>
#include <utf8.h>

namespace flipsheet {
namespace {

constexpr char32_t replacement = 0xFFFD;
constexpr char32_t stand_in_for_icon = 0xFFFC;
constexpr char32_t first_right_to_left = 0x590;
/// On one character. The time to place them grows with the square of their number.
constexpr std::size_t most_marks = 32;

/// A soft hyphen, joiners, direction marks, variation selectors and a BOM.
bool is_invisible(char32_t code) noexcept {
    return code == 0xAD || code == 0x61C || (code >= 0x200B && code <= 0x200F) || (code >= 0x202A && code <= 0x202E) ||
           (code >= 0x2060 && code <= 0x2069) || (code >= 0xFE00 && code <= 0xFE0F) || code == 0xFEFF ||
           (code >= 0xE0100 && code <= 0xE01EF);
}

/// Those that a font's own space can stand in for.
bool is_blank(char32_t code) noexcept {
    return code == 0xA0 || (code >= 0x2000 && code <= 0x200A) || code == 0x202F || code == 0x3000;
}

Character::Kind kind_of(char32_t code) noexcept {
    if (code > ' ' && code < 0xAD) {
        return Character::letter;
    }
    if (code == '\n' || code == '\r' || code == 0x2028 || code == 0x2029) {
        return Character::line_break;
    }
    if (code == ' ' || code == '\t' || code == 0x3000) {
        return Character::space;
    }
    return is_invisible(code) ? Character::invisible : (unicode::is_mark(code) ? Character::mark : Character::letter);
}

/// Takes one character, or one byte that does not begin any.
char32_t take_character(const char*& next, const char* end) {
    if (static_cast<unsigned char>(*next) < 0x80) {
        return static_cast<char32_t>(*next++);
    }
    if (utf8::find_invalid(next, next + std::min<std::ptrdiff_t>(end - next, 4)) == next) {
        ++next;
        return replacement;
    }
    return utf8::unchecked::next(next);
}

} // namespace

bool is_valid(const TextStyle& style) noexcept {
    static constexpr auto in_range = [](auto... values) { return ((std::abs(values) <= 1e6F) && ...); };
    const auto is_valid_icon = [](const IconSpan& icon) {
        return icon.scale > 0 && in_range(icon.scale, icon.offset.x, icon.offset.y);
    };
    const auto is_valid_motion = [](const MotionSpan& span) {
        return span.motion <= LetterMotion::shake && in_range(span.reach) && span.period > Time::zero();
    };
    return style.width >= 0 && style.align <= Align::start && style.max_lines >= 0 && style.outline_width >= 0 &&
           style.outline_width <= TextStyle::max_outline_width &&
           in_range(style.width, style.pivot.x, style.pivot.y, style.letter_spacing, style.line_spacing,
                    style.shadow_offset.x, style.shadow_offset.y) &&
           std::ranges::all_of(style.icons, is_valid_icon) && std::ranges::all_of(style.motions, is_valid_motion);
}

void StyledText::set(SheetFont& font, std::string_view text, const TextStyle& style) {
    own_ = &font;
    bytes = text.size();
    decode(text, style.icons);
    paint(style.colors, [&](Character& each, std::size_t span) { each.color = style.colors[span].color; });
    paint(style.motions, [](Character& each, std::size_t span) { each.motion = static_cast<std::uint32_t>(span); });
    paint(style.fonts, [&](Character& each, std::size_t span) {
        SheetFont* const other = font.find_other(style.fonts[span].font);
        each.asked = other != nullptr ? other : &font;
    });
    bool is_any_shaped = false;
    for (std::size_t first = 0, end = 0; first < codes.size(); first = end) {
        for (++end;
             end < codes.size() && characters[end].continues() && characters[first].kind < Character::line_break;) {
            ++end;
        }
        choose_font({first, end});
        is_any_shaped |= characters[first].is_shaped;
    }
    if (is_any_shaped) {
        find_scripts();
    }
}

void StyledText::append(char32_t code, std::size_t byte) {
    Character& added = characters.emplace_back();
    added.byte = byte;
    added.kind = kind_of(code);
    added.asked = added.font = own_;
    const bool is_one_too_many =
        characters.size() > most_marks &&
        std::all_of(characters.rbegin(), characters.rbegin() + most_marks + 1, std::mem_fn(&Character::continues));
    is_one_too_many ? characters.pop_back() : codes.push_back(code);
}

void StyledText::decode(std::string_view text, std::span<const IconSpan> icons) {
    codes.clear();
    characters.clear();
    std::vector<std::uint32_t> waiting(icons.size()); // The first to begin is last.
    std::iota(waiting.rbegin(), waiting.rend(), 0U);
    std::ranges::stable_sort(waiting, std::greater(), [icons](std::uint32_t span) { return icons[span].begin; });
    std::size_t hidden_up_to = 0;
    const auto append_icons = [&](std::size_t byte) {
        for (; !waiting.empty() && icons[waiting.back()].begin <= byte; waiting.pop_back()) {
            if (const IconSpan& icon = icons[waiting.back()]; icon.begin >= hidden_up_to) {
                append(stand_in_for_icon, byte);
                characters.back().kind = Character::icon;
                characters.back().icon_span = waiting.back();
                hidden_up_to = icon.end;
            }
        }
    };
    const char* const end = text.data() + text.size();
    for (const char* next = text.data(); next != end;) {
        const auto byte = static_cast<std::size_t>(next - text.data());
        const char32_t code = take_character(next, end);
        next += code == '\r' && next != end && *next == '\n' ? 1 : 0;
        append_icons(byte);
        if (byte >= hidden_up_to) {
            append(code, byte);
        }
    }
    append_icons(text.size());
}

/// Calls `give(character, number of its span)`. A later span wins. So they are taken from the last, and each leaps over
/// the characters that have theirs.
template <class Span> void StyledText::paint(const std::vector<Span>& spans, auto give) {
    if (spans.empty()) {
        return;
    }
    unpainted_.resize(characters.size() + 1);
    std::iota(unpainted_.begin(), unpainted_.end(), std::size_t{0});
    const auto next_from = [this](std::size_t place) {
        while (unpainted_[place] != place) {
            unpainted_[place] = unpainted_[unpainted_[place]];
            place = unpainted_[place];
        }
        return place;
    };
    for (std::size_t number = spans.size(); number-- > 0;) {
        const auto first = std::ranges::lower_bound(characters, spans[number].begin, {}, &Character::byte);
        for (std::size_t i = next_from(static_cast<std::size_t>(first - characters.begin()));
             i < characters.size() && characters[i].byte < spans[number].end; i = next_from(i)) {
            give(characters[i], number);
            unpainted_[i] = i + 1;
        }
    }
}

/// Tries the font that is asked for, its fallbacks, the text's own font, and the fallbacks of that.
SheetFont* StyledText::first_font(SheetFont& asked, auto is_wanted) const {
    for (SheetFont* font : {&asked, own_}) {
        if (is_wanted(*font)) {
            return font;
        }
        for (const SheetId id : font->fallbacks) {
            if (SheetFont* fallback = font->find_other(id); fallback != nullptr && is_wanted(*fallback)) {
                return fallback;
            }
        }
    }
    return nullptr;
}

/// For a character and those that continue it, which stay in one font if any has them all.
void StyledText::choose_font(Range range) {
    SheetFont& asked = *characters[range.first].asked;
    const auto has = [this](const SheetFont& font, std::size_t i) {
        return characters[i].kind >= Character::invisible || codes[i] == '\t' || font.has(codes[i]);
    };
    SheetFont* const for_all = first_font(asked, [&](const SheetFont& font) {
        std::size_t i = range.first;
        while (i < range.end && has(font, i)) {
            ++i;
        }
        return i == range.end;
    });
    for (std::size_t i = range.first; i < range.end; ++i) {
        Character& each = characters[i];
        if (each.kind == Character::invisible && i > range.first) {
            each.font = characters[i - 1].font;
            each.is_shaped = characters[i - 1].is_shaped;
            continue;
        }
        SheetFont* const font =
            for_all != nullptr ? for_all : first_font(asked, [&](const SheetFont& it) { return has(it, i); });
        each.font = font != nullptr ? font : &asked;
        codes[i] = font != nullptr || is_blank(codes[i]) ? codes[i] : replacement;
        each.is_shaped = each.kind < Character::line_break && codes[i] != '\t' && each.font->shapes(codes[i]);
    }
}

/// One that has no script takes that of the one before it, or at the start, of the one after.
void StyledText::find_scripts() {
    std::uint32_t script = 0;
    for (std::size_t i = 0; i < codes.size() && script == 0; ++i) {
        script = unicode::script_of(codes[i]);
    }
    for (std::size_t i = 0; i < codes.size(); ++i) {
        const std::uint32_t own = unicode::script_of(codes[i]);
        characters[i].script = script = own != 0 ? own : script;
    }
}

unicode::Level StyledText::find_levels(Range paragraph) {
    const auto own = std::span(codes).subspan(paragraph.first, paragraph.size());
    if (std::ranges::all_of(own, [](char32_t code) { return code < first_right_to_left; })) {
        return 0;
    }
    levels_.assign(own.size(), 0);
    const unicode::Level level = unicode::find_levels(own, levels_);
    for (std::size_t i = 0; i < own.size(); ++i) {
        characters[paragraph.first + i].level = levels_[i];
    }
    return level;
}

void StyledText::replace(std::size_t place, char32_t code) {
    codes[place] = code;
    characters[place].kind = kind_of(code);
    choose_font({place, place + 1});
}

void StyledText::append_ellipsis(Character like) {
    const bool has_one = first_font(*like.asked, [](const SheetFont& font) { return font.has(U'\u2026'); }) != nullptr;
    for (const char32_t code : std::u32string_view(has_one ? U"\u2026" : U"...")) {
        codes.push_back(code);
        characters.push_back(like);
        replace(codes.size() - 1, code);
    }
}

void StyledText::erase(Range range) {
    const auto [first, end] =
        std::pair(static_cast<std::ptrdiff_t>(range.first), static_cast<std::ptrdiff_t>(range.end));
    codes.erase(codes.begin() + first, codes.begin() + end);
    characters.erase(characters.begin() + first, characters.begin() + end);
}

} // namespace flipsheet
