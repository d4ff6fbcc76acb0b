#include "text/line_layout.hpp"

#include <numeric>

namespace flipsheet {
namespace {

constexpr float spaces_per_tab = 4;
constexpr char32_t soft_hyphen = 0xAD;
/// So that a text fits the width that it was measured to have.
constexpr float rounding = 1.0F / 256;

float share_before(Align align, unicode::Level level) noexcept {
    return align == Align::start ? static_cast<float>(level) : static_cast<float>(align) / 2;
}

/// Links it with the last, unless that has its byte, as after an icon that was inserted.
void add_caret(std::vector<Caret>& carets, Caret caret) {
    if (carets.empty() || carets.back().byte < caret.byte) {
        Caret& last = carets.empty() ? caret : carets.back();
        last.next = caret.next = caret.byte;
        caret.previous = last.byte;
        carets.push_back(caret);
    }
}

} // namespace

Bounds TextLayout::lay_out(SheetFont& font, std::string_view text, const TextStyle& style) {
    font_ = &font.font();
    style_ = &style;
    text_.set(font, text, style);
    clusters_.truncate(0);
    lines_.clear();
    for (Range paragraph; paragraph.first <= text_.codes.size(); paragraph.first = ++paragraph.end) {
        while (paragraph.end < text_.codes.size() && text_.characters[paragraph.end].kind != Character::line_break) {
            ++paragraph.end;
        }
        if (!add_paragraph(paragraph)) {
            break;
        }
    }
    const float width = style.width > 0 ? style.width : std::ranges::max_element(lines_, {}, &Line::width)->width;
    double top = 0;
    for (Line& line : lines_) {
        line.corner = {std::floor((width - line.width) * share_before(style.align, line.level)),
                       whole_pixel(static_cast<float>(top))};
        top += double{line.height} + style.line_spacing;
    }
    const Vec2 size{width, std::max(0.0, top - style.line_spacing)};
    const Vec2 corner{0 - whole_pixel(style.pivot.x * size.x), 0 - whole_pixel(style.pivot.y * size.y)};
    std::ranges::for_each(lines_, [corner](Line& line) { line.corner += corner; });
    return {corner, corner + size};
}

bool TextLayout::add_paragraph(Range paragraph) {
    const unicode::Level level = text_.find_levels(paragraph);
    const std::size_t first_cluster = clusters_.all.size();
    clusters_.append(text_, *style_, paragraph);
    ends_.clear();
    if (style_->width > 0 && first_too_many(first_cluster, style_->width) < clusters_.all.size()) {
        find_line_ends(paragraph, first_cluster);
        clusters_.truncate(first_cluster); // Each line is shaped again, since its ends join nothing.
    }
    for (std::size_t number = 0; number <= ends_.size(); ++number) {
        const Range own{number > 0 ? ends_[number - 1] : paragraph.first,
                        number < ends_.size() ? ends_[number] : paragraph.end};
        const std::size_t first = ends_.empty() ? first_cluster : clusters_.all.size();
        if (std::ssize(lines_) + 1 == style_->max_lines &&
            (own.end < paragraph.end || own.end + 1 < text_.codes.size())) {
            clusters_.truncate(first);
            add_cut_line({own.first, paragraph.end}, level);
            return false;
        }
        if (own.end < paragraph.end && text_.codes[own.end - 1] == soft_hyphen) {
            text_.replace(own.end - 1, '-');
        }
        if (!ends_.empty()) {
            clusters_.append(text_, *style_, own);
        }
        add_line(first, level).end_byte = number == ends_.size() ? std::optional(byte_of(own.end)) : std::nullopt;
    }
    return std::ssize(lines_) != style_->max_lines;
}

float TextLayout::after(float pen, Cluster& cluster, bool is_first) const noexcept {
    pen += is_first ? 0 : cluster.kerning + cluster.spacing;
    if (const std::size_t place = cluster.characters.first; text_.codes[place] == '\t') {
        const float tab = spaces_per_tab * text_.characters[place].font->font().find(' ')->advance;
        cluster.advance = tab > 0 ? (std::floor(pen / tab) + 1) * tab - pen : cluster.advance;
    }
    return pen + cluster.advance;
}

std::size_t TextLayout::first_too_many(std::size_t first, float width) {
    float pen = 0;
    std::size_t i = first;
    for (; i < clusters_.all.size(); ++i) {
        pen = after(pen, clusters_.all[i], i == first);
        if (pen > width + rounding && !clusters_.all[i].is_space) {
            break;
        }
    }
    return i;
}

void TextLayout::find_line_ends(Range paragraph, std::size_t first_cluster) {
    const std::vector<Cluster>& all = clusters_.all;
    may_end_.resize(paragraph.size());
    unicode::find_line_breaks(std::span(text_.codes).subspan(paragraph.first, paragraph.size()), may_end_);
    const auto next_drawn = [&all](std::size_t i) {
        while (i < all.size() && all[i].is_space) {
            ++i;
        }
        return i;
    };
    const Glyph* const hyphen = font_->find('-');
    for (std::size_t first = first_cluster;;) {
        const std::size_t least = next_drawn(std::min(next_drawn(first) + 1, all.size())); // A line draws something.
        const std::size_t most = std::max(first_too_many(first, style_->width), least);
        if (most == all.size()) {
            return;
        }
        const std::size_t with_hyphen =
            hyphen != nullptr ? first_too_many(first, style_->width - hyphen->advance) : most;
        const auto may_begin = [&](std::size_t i) {
            const std::size_t last = all[i].characters.first - 1;
            return may_end_[last - paragraph.first] != 0 && !all[i].is_space &&
                   (text_.codes[last] != soft_hyphen || i <= with_hyphen);
        };
        for (first = most; first >= least && !may_begin(first);) {
            --first;
        }
        first = first >= least ? first : most;
        ends_.push_back(all[first].characters.first);
    }
}

void TextLayout::add_cut_line(Range rest, unicode::Level level) {
    const std::size_t first = clusters_.all.size();
    const std::size_t count = text_.codes.size();
    Character like = text_.characters[rest.first];
    like.level = level;
    text_.append_ellipsis(like);
    clusters_.append(text_, *style_, {count, text_.codes.size()});
    float room = style_->width;
    for (const Cluster& dot : std::span(clusters_.all).subspan(first)) {
        room -= dot.advance + dot.spacing;
    }
    clusters_.truncate(first);

    // The last letter that is kept may take a wider form than it had within its word, so this may go round again.
    for (bool fits = false; !fits;) {
        clusters_.append(text_, *style_, rest);
        std::size_t kept = style_->width > 0 ? first_too_many(first, room) : clusters_.all.size();
        while (kept > first && clusters_.all[kept - 1].is_space) {
            --kept;
        }
        fits = kept == clusters_.all.size();
        rest.end = kept > first ? clusters_.all[kept - 1].characters.end : rest.first;
        clusters_.truncate(first);
    }
    for (Character& dot : std::span(text_.characters).subspan(count)) {
        dot.byte = text_.characters[rest.end].byte;
        dot.color = text_.characters[std::max(rest.end, rest.first + 1) - 1].color;
    }
    text_.erase({rest.end, count});
    clusters_.append(text_, *style_, {rest.first, text_.codes.size()});
    add_line(first, level);
}

TextLayout::Line& TextLayout::add_line(std::size_t first_cluster, unicode::Level level) {
    std::vector<Cluster>& all = clusters_.all;
    Line& line = lines_.emplace_back(Line{{first_cluster, all.size()}, all.size(), level});
    for (; line.drawn_end > first_cluster && all[line.drawn_end - 1].is_space; --line.drawn_end) {
        all[line.drawn_end - 1].level = level;
    }
    float pen = 0;
    bool is_in_order = level == 0;
    for (std::size_t i = first_cluster; i < all.size(); ++i) {
        pen = after(pen, all[i], i == first_cluster);
        all[i].x = pen - all[i].advance;
        line.width = i < line.drawn_end ? std::max(line.width, pen) : line.width;
        is_in_order &= all[i].level == 0;
    }
    if (!is_in_order) {
        put_in_order(line);
    }
    measure_height(line);
    return line;
}

/// From the highest level down, each stretch of that level or higher is turned round.
void TextLayout::put_in_order(Line& line) {
    std::vector<Cluster>& all = clusters_.all;
    order_.resize(line.clusters.size());
    std::iota(order_.begin(), order_.end(), line.clusters.first);
    unicode::Level highest = 0;
    std::ranges::for_each(order_, [&](std::size_t i) { highest = std::max(highest, all[i].level); });
    for (unicode::Level level = highest; level > 0; --level) {
        const auto is_within = [&](std::size_t i) { return all[i].level >= level; };
        for (auto first = order_.begin(); (first = std::find_if(first, order_.end(), is_within)) != order_.end();) {
            const auto end = std::find_if_not(first, order_.end(), is_within);
            std::reverse(std::exchange(first, end), end);
        }
    }
    float pen = 0;
    std::optional<float> start;
    for (std::size_t place = 0; place < order_.size(); ++place) {
        const std::size_t own = order_[place];
        const std::size_t left = place > 0 ? order_[place - 1] : own;
        const Cluster& later = all[std::max(own, left)];
        pen += own == left ? 0 : later.spacing + (own + 1 == left || left + 1 == own ? later.kerning : 0);
        all[own].x = std::exchange(pen, pen + all[own].advance);
        if (own < line.drawn_end) {
            start = start.value_or(all[own].x);
            line.width = pen - *start;
        }
    }
    std::ranges::for_each(order_, [&](std::size_t i) { all[i].x -= start.value_or(pen); });
}

/// A font of a span, or an icon, makes its line higher. A fallback does not.
void TextLayout::measure_height(Line& line) const {
    line.ascent = font_->baseline;
    line.height = font_->line_height;
    const auto hold = [&line](float above, float below) {
        const float descent = std::max(line.height - line.ascent, below);
        line.ascent = std::max(line.ascent, above);
        line.height = line.ascent + descent;
    };
    for (std::size_t i = line.clusters.first; i < line.drawn_end && !(style_->fonts.empty() && style_->icons.empty());
         ++i) {
        const Cluster& cluster = clusters_.all[i];
        const Character& own = text_.characters[cluster.characters.first];
        hold(own.asked->font().baseline, own.asked->font().line_height - own.asked->font().baseline);
        if (own.kind == Character::icon && cluster.glyphs.size() > 0) {
            const PlacedGlyph& icon = clusters_.glyphs[cluster.glyphs.first];
            hold(-icon.place.y - icon.ink.low.y, icon.place.y + icon.ink.high.y);
        }
    }
}

std::uint32_t TextLayout::list_glyphs(std::vector<PlacedGlyph>& glyphs) const {
    glyphs.clear();
    glyphs.reserve(clusters_.glyphs.size());
    std::uint32_t letters = 0;
    for (const Line& line : lines_) {
        for (const Cluster& cluster : std::span(clusters_.all).first(line.drawn_end).subspan(line.clusters.first)) {
            for (std::size_t i = cluster.glyphs.first; i < cluster.glyphs.end; ++i) {
                PlacedGlyph& glyph = glyphs.emplace_back(clusters_.glyphs[i]);
                const float baseline = glyph.font->font().baseline;
                glyph.place +=
                    line.corner + Vec2{glyph.source == PlacedGlyph::file ? cluster.x : whole_pixel(cluster.x),
                                       baseline + whole_pixel(line.ascent - baseline)};
                glyph.letter = letters;
            }
            letters += cluster.glyphs.size() > 0 ? 1 : 0;
        }
    }
    return letters;
}

std::size_t TextLayout::byte_of(std::size_t place) const noexcept {
    return place < text_.characters.size() ? text_.characters[place].byte : text_.bytes;
}

/// The characters of a ligature share its width evenly.
std::vector<Caret> TextLayout::carets() const {
    std::vector<Caret> carets;
    for (const Line& line : lines_) {
        float end = 0;
        for (const Cluster& cluster : std::span(clusters_.all).subspan(line.clusters.first, line.clusters.size())) {
            const auto own = std::span(text_.characters).subspan(cluster.characters.first, cluster.characters.size());
            const auto count = 1 + std::ranges::count(own.subspan(1), false, &Character::continues);
            const float step =
                (cluster.level % 2 != 0 ? -cluster.advance : cluster.advance) / static_cast<float>(count);
            end = cluster.x + (cluster.level % 2 != 0 ? cluster.advance : 0);
            for (const Character& each : own) {
                if (&each == own.data() || !each.continues()) {
                    add_caret(carets, {line.corner + Vec2{std::exchange(end, end + step), 0}, line.height, each.byte});
                }
            }
        }
        if (line.end_byte) {
            add_caret(carets, {line.corner + Vec2{end, 0}, line.height, *line.end_byte});
        }
    }
    return carets;
}

} // namespace flipsheet
