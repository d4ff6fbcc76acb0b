#include "text/glyph_run.hpp"
#include "math/rect.hpp"
#include "sprites/store/sprite_store.hpp"

namespace flipsheet {

FLIPSHEET_FIELDS(GlyphRun::Placed, it.frame, it.offset, it.tint);

namespace {

/// For a glyph whose frame the sheet has.
Bounds bounds_of(const GlyphRun::Placed& glyph, const SheetArt& art) noexcept {
    const Frame& frame = art.frames[glyph.frame];
    return shifted(to_bounds(frame.trimmed()), glyph.offset - frame.pivot);
}

} // namespace

const ShapeKind GlyphRun::kind{"GLYP", make_shape<GlyphRun>};

ShapeFacts GlyphRun::lay_out(const ShapeContext& sprite) {
    Bounds extent = box;
    for (const Placed& glyph : glyphs) {
        extent = glyph.frame < sprite.art.frames.size() ? around_both(extent, bounds_of(glyph, sprite.art)) : extent;
    }
    const Vec2 size = box.high - box.low;
    return {.layout = {size, -box.low, {{}, size}, {{}, size}, shifted(extent, -box.low)},
            .is_large = glyphs.size() > most_parts_of_a_small_shape,
            .letters = glyphs.size()};
}

void GlyphRun::list(const ShapeContext& sprite, const Bounds& area, std::vector<Part>& parts) const {
    const double shown = sprite.store.get(own_column<property::Letters>, sprite.at);
    for (const Placed& glyph :
         std::span(glyphs).first(static_cast<std::size_t>(std::min(shown, static_cast<double>(glyphs.size()))))) {
        if (glyph.frame < sprite.art.frames.size() && meet(bounds_of(glyph, sprite.art), area)) {
            parts.push_back({glyph.frame, glyph.offset, glyph.tint});
        }
    }
}

void GlyphRun::follow_frames(const FrameMap& frames) {
    for (Placed& glyph : glyphs) {
        glyph.frame = glyph.frame < frames.size() ? frames[glyph.frame] : no_frame;
    }
}

void GlyphRun::save(Writer& out) const { out(box, glyphs); }

void GlyphRun::load(Reader& in) {
    in(box);
    in.take(in.version() == 1 ? sizeof(float) : 0); // The letters that are shown, which have become a property.
    in(glyphs);
    in.require(is_finite(box.high - box.low), "a text is out of range");
    in.require(std::ranges::all_of(glyphs, [](const Placed& glyph) { return is_finite(glyph.offset); }),
               "a letter is out of range");
}

} // namespace flipsheet
