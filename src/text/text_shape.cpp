#include "text/text_shape.hpp"
#include "scene/snapshot/records.hpp"

#include <numbers>

namespace flipsheet {
namespace {

/// A snapshot has 32 bits for each end of a span.
template <class Span> struct SpanFields {
    static void list(Writer& out, const Span& span) {
        const auto place = [](std::size_t byte) {
            return static_cast<std::uint32_t>(std::min<std::size_t>(byte, ~0U));
        };
        out(place(span.begin), place(span.end));
        Fields<Span>::rest(out, span);
    }
    static void list(Reader& in, Span& span) {
        span.begin = in.read<std::uint32_t>();
        span.end = in.read<std::uint32_t>();
        Fields<Span>::rest(in, span);
    }
};

constexpr std::int64_t jumps_in_a_period = 12;
/// In pixels of a picture: the largest em and the widest outline that are drawn for the screen, and the largest em for
/// which a glyph is drawn in several places within a pixel.
constexpr float largest_em = 512;
constexpr float widest_spread = TextStyle::max_outline_width;
constexpr float largest_shifted_em = 48;
constexpr float shifts_in_a_pixel = 4;

constexpr std::uint64_t stirred(std::uint64_t hash, std::uint64_t more) noexcept {
    hash = (hash + more + 1) * 0x9E3779B97F4A7C15U;
    return hash ^ hash >> 29U;
}

/// The motion is the same for as long as this is.
std::int64_t step_of(const MotionSpan& span, Time time) noexcept {
    return span.motion == LetterMotion::wave
               ? time.count() % span.period.count()
               : time.count() / std::max<std::int64_t>(span.period.count() / jumps_in_a_period, 1);
}

Vec2 offset_of(const MotionSpan& span, std::uint32_t letter, Time time) noexcept {
    const std::int64_t step = step_of(span, time);
    if (span.motion == LetterMotion::wave) {
        const double turns = static_cast<double>(step) / static_cast<double>(span.period.count()) - letter % 8 / 8.0;
        return {0, -span.reach * turn_of(static_cast<float>(2 * std::numbers::pi * turns)).sin};
    }
    const std::uint64_t hash = stirred(stirred(0, static_cast<std::uint64_t>(step)), letter);
    return (Vec2{hash >> 40U & 255U, hash >> 48U & 255U} * (2.0F / 255) - Vec2{1, 1}) * span.reach;
}

Vec2 whole_pixels(Vec2 point) noexcept { return {whole_pixel(point.x), whole_pixel(point.y)}; }

} // namespace

#define FLIPSHEET_SPAN_FIELDS(Span, ...)                                                                               \
    template <> struct Fields<Span> : SpanFields<Span> {                                                               \
        static void rest(auto& archive, auto& it) { archive(__VA_ARGS__); }                                            \
    }
FLIPSHEET_SPAN_FIELDS(ColorSpan, it.color);
FLIPSHEET_SPAN_FIELDS(FontSpan, it.font);
FLIPSHEET_SPAN_FIELDS(IconSpan, it.sheet, it.frame, it.clip, it.scale, it.offset);
FLIPSHEET_SPAN_FIELDS(MotionSpan, it.motion, it.reach, it.period);
FLIPSHEET_FIELDS(TextStyle, it.width, it.align, it.pivot, it.letter_spacing, it.line_spacing, it.colors, it.fonts,
                 it.icons, it.motions, it.max_lines, it.outline_width, it.outline_color, it.shadow_offset,
                 it.shadow_color);

const ShapeKind TextShape::kind{.tag = "STRG", .make = make_shape<TextShape>, .borrows = true};

void TextShape::set(std::string_view text, const TextStyle& style) {
    text_ = text;
    style_ = style;
    facts_.reset();
}

bool TextShape::has(Coat coat) const noexcept {
    return coat == Coat::letter || (coat == Coat::outline ? style_.outline_width > 0 : style_.shadow_offset != Vec2{});
}

bool TextShape::is_timed() const noexcept {
    return !style_.motions.empty() ||
           std::ranges::any_of(style_.icons, [](const IconSpan& icon) { return bool{icon.clip}; });
}

Time TextShape::time_of(const ShapeContext& sprite) const noexcept {
    return font_ != nullptr ? font_->core()->state.shared_time(sprite.store.get(column::time_group, sprite.at))
                            : Time{};
}

Bounds TextShape::reach_of(const PlacedGlyph& glyph) const noexcept {
    float margin = std::ceil(style_.outline_width) + (glyph.source == PlacedGlyph::file ? 1.0F : 0.0F);
    margin += glyph.motion != no_span ? std::ceil(std::abs(style_.motions[glyph.motion].reach)) : 0;
    if (glyph.source == PlacedGlyph::icon) { // Another frame of its clip may be larger.
        const IconSpan& icon = style_.icons[glyph.number];
        const SheetIndex sheet = frame_of(font_->core(), icon, {}).sheet;
        margin +=
            icon.clip && sheet != no_sheet ? font_->core()->surroundings.sheets[sheet].max_radius * icon.scale : 0;
    }
    const Bounds own = widened(shifted(glyph.ink, glyph.place), {margin, margin});
    return has(Coat::shadow) ? around_both(own, widened(shifted(own, style_.shadow_offset), {1, 1})) : own;
}

ShapeFacts TextShape::lay_out(const ShapeContext& sprite) {
    if (facts_) {
        return *facts_;
    }
    ShapeFacts& facts = facts_.emplace();
    glyphs_.clear();
    if (font_ = dynamic_cast<SheetFont*>(sprite.art.content.get()); font_ == nullptr) {
        return facts;
    }
    RecentLayouts& recent = font_->recent_layouts();
    if (layout_id_ = recent.find(text_, style_, sprite.store.sheets().version()); recent.has(layout_id_)) {
        return facts = recent.facts(layout_id_);
    }
    const Bounds box = font_->layout().lay_out(*font_, text_, style_);
    facts.letters = font_->layout().list_glyphs(glyphs_);
    Bounds extent = box;
    for (const PlacedGlyph& glyph : glyphs_) {
        extent = around_both(extent, reach_of(glyph));
        facts.has_detail |= glyph.source == PlacedGlyph::file && glyph.font->has_detail();
    }
    const Vec2 size = box.high - box.low;
    facts.layout = {size, -box.low, {{}, size}, {{}, size}, shifted(extent, -box.low)};
    facts.is_large = glyphs_.size() * (1 + std::size_t{has(Coat::shadow)} + std::size_t{has(Coat::outline)}) >
                     most_parts_of_a_small_shape;
    facts.has_phases = is_timed();
    layout_id_ = recent.add(text_, style_, glyphs_, facts);
    return facts;
}

std::span<const PlacedGlyph> TextShape::glyphs() const {
    if (const RecentLayouts& recent = font_->recent_layouts(); recent.has(layout_id_)) {
        return recent.glyphs(layout_id_);
    }
    if (glyphs_.empty()) {
        font_->layout().lay_out(*font_, text_, style_);
        font_->layout().list_glyphs(glyphs_);
    }
    return glyphs_;
}

std::uint64_t TextShape::phase(const ShapeContext& sprite) const {
    const Time time = time_of(sprite);
    std::uint64_t hash = 0;
    for (const MotionSpan& span : style_.motions) {
        hash = stirred(hash, static_cast<std::uint64_t>(step_of(span, time)));
    }
    for (const IconSpan& icon : style_.icons) {
        const auto [sheet, frame] = frame_of(font_->core(), icon, time);
        hash = stirred(stirred(hash, sheet), frame);
    }
    return hash;
}

/// `part` has its default values. It is filled in place, since copying one that was just written stalls the processor.
void TextShape::fill_part(const PlacedGlyph& glyph, Coat coat, Time time, float detail, Part& part) const {
    const Vec2 motion = glyph.motion != no_span ? offset_of(style_.motions[glyph.motion], glyph.letter, time) : Vec2{};
    if (glyph.source == PlacedGlyph::icon) {
        const IconSpan& icon = style_.icons[glyph.number];
        const auto [sheet, frame] = coat == Coat::letter ? frame_of(font_->core(), icon, time) : IconFrame{};
        part = {.frame = frame,
                .shift = (glyph.place + whole_pixels(motion)) * (1 / icon.scale),
                .tint = glyph.color,
                .matrix = {{icon.scale, 0}, {0, icon.scale}},
                .sheet = sheet};
        return;
    }
    GlyphLook look{glyph.number, glyph.source == PlacedGlyph::file};
    part.shift = glyph.motion != no_span ? glyph.place + whole_pixels(motion) : glyph.place;
    part.tint = glyph.color;
    part.sheet = glyph.font != font_ ? glyph.font->index() : no_sheet;
    if (look.is_in_file && glyph.font->has_detail()) {
        const float em = FontFile::of(glyph.font->font())->size;
        look.detail =
            std::min({detail, std::max(largest_em / em, 1.0F), widest_spread / std::max(style_.outline_width, 1e-3F)});
        const Vec2 exact = (glyph.place + motion) * look.detail;
        const float steps = em * look.detail <= largest_shifted_em ? shifts_in_a_pixel : 1;
        const float x = whole_pixel(exact.x * steps) * (1 / steps);
        part.shift = {std::floor(x), whole_pixel(exact.y)};
        look.shift = x - part.shift.x;
        part.matrix = {{1 / look.detail, 0}, {0, 1 / look.detail}};
    } else if (look.is_in_file) {
        part.shift = whole_pixels(part.shift);
    }
    if (coat != Coat::letter) {
        look.spread = look.is_in_file && !has(Coat::outline) ? -1 : style_.outline_width * look.detail;
        part.shift += coat == Coat::shadow ? whole_pixels(style_.shadow_offset * look.detail) : Vec2{};
        part.tint = multiplied(coat == Coat::shadow ? style_.shadow_color : style_.outline_color,
                               {255, 255, 255, glyph.color.a});
    }
    part.frame = look.is_in_file || look.spread >= 0 ? glyph.font->frame_for(look) : glyph.number;
}

void TextShape::list(const ShapeContext& sprite, const Bounds& area, std::vector<Part>& parts) const {
    if (font_ == nullptr) {
        return;
    }
    RecentLayouts& recent = font_->recent_layouts();
    const double letters = sprite.store.get(own_column<property::Letters>, sprite.at);
    const bool can_share_parts = recent.has(layout_id_) && letters >= static_cast<double>(facts_->letters);
    const SheetTable& sheets = sprite.store.sheets();
    const auto known =
        can_share_parts ? recent.parts(layout_id_, sprite.detail, sheets.version()) : std::span<const Part>();
    if (!known.empty()) {
        parts.insert(parts.end(), known.begin(), known.end());
        return;
    }
    const std::size_t first = parts.size();
    const std::span<const PlacedGlyph> all = glyphs();
    const std::span shown(all.begin(), std::ranges::lower_bound(all, letters, {}, &PlacedGlyph::letter));
    const Time time = facts_->has_phases ? time_of(sprite) : Time{};
    for (const Coat coat : {Coat::shadow, Coat::outline, Coat::letter}) {
        for (const PlacedGlyph& glyph : shown.first(has(coat) ? shown.size() : 0)) {
            if (facts_->is_large && !meet(reach_of(glyph), area)) {
                continue;
            }
            fill_part(glyph, coat, time, sprite.detail, parts.emplace_back());
            if (parts.back().frame == no_frame) {
                parts.pop_back();
            }
        }
    }
    if (can_share_parts) {
        recent.keep_parts(layout_id_, sprite.detail, sheets.version(), std::span(parts).subspan(first));
    }
}

void TextShape::follow_content(const ContentMap& content) {
    facts_.reset();
    for (FontSpan& span : style_.fonts) {
        span.font = content.sheet(span.font);
    }
    for (IconSpan& icon : style_.icons) {
        icon.frame = static_cast<int>(content.frame(icon.sheet, static_cast<std::uint32_t>(icon.frame)));
        icon.sheet = content.sheet(icon.sheet);
        icon.clip = content.clip(icon.clip);
    }
}

void TextShape::save(Writer& out) const { out(text_, style_); }

void TextShape::load(Reader& in) {
    facts_.reset();
    in(text_, style_);
    in.require(is_valid(style_), "a text's style is out of range");
}

} // namespace flipsheet
