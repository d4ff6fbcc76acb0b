#pragma once

#include "math/rect.hpp"
#include "sprites/store/sprite_store.hpp"

// A sprite's picture, whether that is a frame or a shape. `frame` is the frame that the sprite shows.
namespace flipsheet {

/// Null unless the sprite has a shape of that class.
template <class Kind> const Kind* find_shape(const SpriteStore& store, Location at) noexcept {
    const KeptShape& kept = store.shapes()[at ? store.get(column::shape, at) : 0];
    return kept.kind == &Kind::kind ? static_cast<const Kind*>(kept.shape.get()) : nullptr;
}

/// The part of `laid_out_shape` for a shape that was edited, or shows another frame.
void lay_out_anew(const SpriteStore& store, Location at, std::uint32_t frame, KeptShape& kept);
/// The part of it for any other that has phases.
void update_phase(const SpriteStore& store, Location at, KeptShape& kept);
/// Lays out the shape of a sprite that has one, unless it is as it was.
FLIPSHEET_INLINE KeptShape& laid_out_shape(const SpriteStore& store, Location at, std::uint32_t frame) {
    KeptShape& kept = store.shapes()[store.cell(column::shape, at)];
    if (kept.known.edit != kept.edit || kept.known.frame != frame) {
        lay_out_anew(store, at, frame, kept);
    } else if (kept.facts.has_phases) {
        update_phase(store, at, kept);
    }
    return kept;
}
/// Replaces a list by at least those parts of a shape that reach into an area of its sprite's own pixels, at the list's
/// detail. The shape has just been laid out.
void list_parts(const SpriteStore& store, Location at, const KeptShape& kept, const Bounds& area, PartList& list);
/// The list, which may not be current, that a shape keeps for a detail other than 1.
PartList& list_for_detail(KeptShape& kept, float detail);
/// All the parts of a shape that has just been laid out, and is not large.
FLIPSHEET_INLINE const PartList& all_parts(const SpriteStore& store, Location at, KeptShape& kept, float detail = 1) {
    if (SharedParts* const shared = kept.facts.shared) [[unlikely]] {
        if (const PartList* const list = shared->find({store, at, store.art(at), kept.known.frame})) {
            return *list;
        }
    }
    PartList& list = detail == 1 ? kept.list : list_for_detail(kept, detail);
    if (!list.is_current) {
        list.is_current = true;
        list_parts(store, at, kept, whole_plane, list);
    }
    return list;
}

/// At least those parts of a sprite's shape that reach into an area of its own pixels. `spare` may be used for them.
std::span<const Part> parts_near(const SpriteStore& store, Location at, const Bounds& area, PartList& spare);

/// How many letters the sprite has; 0 unless it is a text.
inline std::size_t letters_of(const SpriteStore& store, Location at) {
    return store.has(at, flag::shaped) ? laid_out_shape(store, at, store.cell(column::frame, at)).facts.letters : 0;
}

/// In pixels from a frame's top left, given a sprite's `property::Pivot`.
inline Vec2 pivot_of(const Frame& frame, Vec2 own) noexcept {
    return property::Pivot::is_set(own) ? times(own, Vec2{frame.size.width, frame.size.height}) : frame.pivot;
}

/// With the sprite's own pivot, if it has one.
FLIPSHEET_INLINE Layout layout_of(const SpriteStore& store, Location at, std::uint32_t frame) {
    if (store.has(at, flag::shaped)) {
        return laid_out_shape(store, at, frame).facts.layout;
    }
    const Frame& own = store.art(at).frames[frame];
    const Vec2 size{own.size.width, own.size.height};
    const Vec2 pivot = store.get(own_column<property::Pivot>, at);
    const Bounds trimmed = to_bounds(own.trimmed());
    return {size, pivot_of(own, pivot), {{}, size}, trimmed, trimmed};
}
/// The same, but its `bounds` and what is `drawn` are those of this very moment, which may take longer.
Layout measured_layout_of(const SpriteStore& store, Location at, std::uint32_t frame);
/// One of the sprite's shape, or else of its frame; nothing if both lack it.
std::optional<Socket> socket_of(const SpriteStore& store, Location at, std::uint32_t frame, Name name);
/// In the sprite's own pixels; nothing unless it has a shape that has that box.
std::optional<Box> shape_box_of(const SpriteStore& store, Location at, std::uint32_t frame, std::string_view name,
                                PassedFrame passed = {});

/// As in `ShapeFacts::left_behind`.
std::optional<Bounds> left_behind_by(const SpriteStore& store, Location at);
/// Whether the radii of its sheet's frames hold for the sprite.
bool stays_within_frames(const SpriteStore& store, Location at);
/// How far from its pivot a sprite may draw, or have a box or a socket, in its own pixels and whatever its frame.
float radius_of(const SpriteStore& store, Location at);

} // namespace flipsheet
