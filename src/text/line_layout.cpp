#include "text/line_layout.hpp"
#include "math/rect.hpp"

#include <algorithm>
#include <cmath>
#include <utf8.h>

namespace flipsheet {
namespace {

constexpr char32_t replacement = 0xFFFD;
constexpr char32_t no_break_space = 0xA0;
constexpr float spaces_per_tab = 4;

/// These come with pasted text, and draw nothing: a soft hyphen, joiners, direction marks, variation selectors and a
/// BOM.
bool is_invisible(char32_t code) noexcept {
    return code == 0xAD || (code >= 0x200B && code <= 0x200F) || code == 0x2060 || (code >= 0xFE00 && code <= 0xFE0F) ||
           code == 0xFEFF;
}

bool is_space(char32_t code) noexcept { return code == ' ' || code == '\t' || code == 0x3000; }

/// Chinese and Japanese have no spaces, so a line may break before any of their characters but punctuation.
bool may_begin_line(char32_t code) noexcept {
    return (code >= 0x3041 && code <= 0x9FFF) || (code >= 0x20000 && code <= 0x3FFFF);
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

/// Letters lie on whole pixels, so that they stay sharp.
float whole_pixel(float value) noexcept { return std::floor(value + 0.5F); }

} // namespace

bool is_valid(const TextStyle& style) noexcept {
    const auto in_range = [](float value) { return std::abs(value) <= 1e6F; };
    return style.width >= 0 && style.align <= Align::right &&
           std::ranges::all_of(
               std::array{style.width, style.pivot.x, style.pivot.y, style.letter_spacing, style.line_spacing},
               in_range);
}

void TextLayout::decode(const Font& font, std::string_view text) {
    characters_.clear();
    const char* const end = text.data() + text.size();
    for (const char* next = text.data(); next != end;) {
        const auto byte = static_cast<std::size_t>(next - text.data());
        const char32_t code = take_character(next, end);
        if (code == '\n' || code == '\r') {
            next += code == '\r' && next != end && *next == '\n' ? 1 : 0;
            characters_.push_back({code, nullptr, byte});
        } else if (!is_invisible(code)) {
            const Glyph* glyph = code != '\t' ? font.find(code) : nullptr;
            const bool blank = is_space(code) || code == no_break_space;
            characters_.push_back({code, glyph != nullptr ? glyph : font.find(blank ? U' ' : replacement), byte});
        }
    }
}

void TextLayout::color(std::span<const ColorSpan> spans) {
    for (const ColorSpan& span : spans) {
        auto each = std::ranges::lower_bound(characters_, span.begin, {}, &Character::byte);
        for (; each != characters_.end() && each->byte < span.end; ++each) {
            each->color = span.color;
        }
    }
}

std::size_t TextLayout::add_line(const Font& font, std::size_t first, const TextStyle& style) {
    Line line{first, first, 0}; // Up to the last character that is not a space.
    Line at_break = line;       // The same, as of the last place at which it may break.
    std::size_t after_break = first;
    float pen = 0;
    for (std::size_t i = first; i < characters_.size(); ++i) {
        Character& each = characters_[i];
        if (each.glyph == nullptr) {
            lines_.push_back(line);
            return i + 1;
        }
        const char32_t before = i > first ? characters_[i - 1].code : 0;
        each.x = i > first ? pen + font.kerning(before, each.code) + style.letter_spacing : 0;
        const float tab = spaces_per_tab * each.glyph->advance;
        pen = each.code == '\t' && tab > 0 ? (std::floor(each.x / tab) + 1) * tab : each.x + each.glyph->advance;
        if (is_space(each.code)) {
            continue;
        }
        if (line.end > first && (is_space(before) || may_begin_line(each.code))) {
            at_break = line;
            after_break = i;
        }
        if (style.width > 0 && pen > style.width && line.end > first) {
            lines_.push_back(after_break > first ? at_break : line);
            return after_break > first ? after_break : i;
        }
        line = {first, i + 1, std::max(pen, line.width)};
    }
    lines_.push_back(line);
    return characters_.size() + 1;
}

void TextLayout::lay_out(const Font& font, std::span<const Frame> frames, std::string_view text, const TextStyle& style,
                         FixedParts& out) {
    decode(font, text);
    color(style.colors);
    lines_.clear();
    for (std::size_t next = 0; next <= characters_.size();) {
        next = add_line(font, next, style);
    }
    const float line_step = font.line_height + style.line_spacing;
    const Vec2 size{style.width > 0 ? style.width : std::ranges::max(lines_, {}, &Line::width).width,
                    std::max(0.0F, font.line_height + line_step * static_cast<float>(lines_.size() - 1))};
    const Vec2 corner{0 - whole_pixel(style.pivot.x * size.x), 0 - whole_pixel(style.pivot.y * size.y)};
    out.box = {corner, corner + size};
    out.parts.clear();
    out.parts.reserve(frames.empty() ? 0 : characters_.size());
    for (std::size_t number = 0; number < lines_.size(); ++number) {
        const Line& line = lines_[number];
        const Vec2 start = corner + Vec2{std::floor((size.x - line.width) * static_cast<float>(style.align) / 2),
                                         whole_pixel(line_step * static_cast<float>(number))};
        for (const Character& each : std::span(characters_).subspan(line.first, line.end - line.first)) {
            if (const auto frame = static_cast<std::uint32_t>(each.glyph->frame);
                frame < frames.size() && !frames[frame].rect.empty()) {
                out.parts.push_back({frame,
                                     start + Vec2{whole_pixel(each.x), 0} + each.glyph->offset + frames[frame].pivot,
                                     each.color});
            }
        }
    }
    out.summarise();
}

} // namespace flipsheet
