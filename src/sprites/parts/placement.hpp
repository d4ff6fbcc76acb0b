#pragma once

#include "math/rect.hpp"
#include "sprites/parts/edit_parts.hpp"

namespace flipsheet {

/// The shape of a sprite's *picture*: its frame, or whatever it is drawn as. In pixels from the picture's top left.
struct Layout {
    Vec2 size{};
    Vec2 pivot{};
    Bounds bounds{}; ///< What `Scene::bounds` gives.
    Bounds drawn{};  ///< What searches test.
    Vec2 shift{};    ///< What a pivot of the sprite's own adds to the offset of each part.
};

Layout layout_of_parts(const SpriteStore& store, Location at);

inline Layout layout_of(const Frame& frame) noexcept {
    const Vec2 size{frame.size.width, frame.size.height};
    return {size, frame.pivot, {{}, size}, to_bounds(frame.trimmed())};
}

inline Layout layout_of(const SpriteStore& store, Location at) {
    return store.has(at, flag::in_parts) ? layout_of_parts(store, at) : layout_of(store.frame(at));
}

/// Takes the pixels of a picture into the world, and back.
struct Placement {
    Transform transform;
    Vec2 pivot;
    YAxis y_axis;

    [[nodiscard]] Vec2 to_world(Vec2 point) const noexcept {
        return flipsheet::to_world({.pivot = pivot}, transform, point, y_axis);
    }
    [[nodiscard]] Box to_world(const Bounds& area) const noexcept {
        return {{to_world(area.low), to_world(Vec2{area.high.x, area.low.y}), to_world(area.high),
                 to_world(Vec2{area.low.x, area.high.y})}};
    }
    [[nodiscard]] Vec2 from_world(Vec2 point) const noexcept {
        return to_frame({.pivot = pivot}, transform, point, y_axis);
    }
};

/// What a height of 1 adds to y.
constexpr float upwards(YAxis y_axis) noexcept { return y_axis == YAxis::up ? 1 : -1; }

/// Where the picture is, which a height lifts. With a pivot of zero it places the sprite's own pixels.
inline Placement placement_of(const SpriteStore& store, Location at, Vec2 pivot) noexcept {
    Transform transform = store.transform(at);
    transform.position.y += upwards(store.y_axis()) * store.get(column::height, at);
    return {transform, pivot, store.y_axis()};
}

/// The sprites of a chunk that may reach further from their positions than their frames do.
RowMask rows_that_reach_further(const SpriteStore& store, const Chunk& chunk) noexcept;

/// How far from its position a sprite may draw or have a box, given that radius for its unscaled frame.
/// For one that is in parts, the result holds for any frame.
float reach_of(const SpriteStore& store, Location at, float frame_radius);

/// Appends a sprite's parts, without the layout's `shift`. A plain sprite has one. What lies outside `area` may be left
/// out.
void list_parts(const SpriteStore& store, Location at, const Bounds& area, std::vector<Part>& parts);
/// Whether that may give other parts for another area, or with no change to the sprite.
bool has_changing_parts(const SpriteStore& store, Location at) noexcept;

} // namespace flipsheet
