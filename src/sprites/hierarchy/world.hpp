#pragma once

#include "sprites/hierarchy/links.hpp"
#include "sprites/shapes/picture.hpp"

namespace flipsheet {

/// Chooses the frame of a sprite that shares a clock. Sprites know nothing of time, so the scene supplies this.
class SharedClock {
public:
    /// `source` is the nearest ancestor of `child` that has a clock of its own.
    virtual std::uint32_t frame_for(const SpriteStore& store, Location child, Location source) = 0;

protected:
    ~SharedClock() = default;
};

/// A sprite's values in the world: its own, combined with those that it inherits.
///
/// Its position is measured from that of its *anchor*, which is the nearest sprite, itself included, that does not
/// inherit a position. So nothing here changes when a whole family moves.
struct World {
    /// The scale and the rotation are those of `matrix`, unless an uneven scale of an ancestor has distorted that.
    Transform transform{};
    Mat2 matrix{};
    float height = 0;
    Vec2 shake{}; ///< What a shake adds to the sprite's own position.
    Color tint{};
    Color flash{};
    std::uint32_t frame = 0;
    Location anchor{};
    Location clock{};     ///< The sprite whose clock it runs by.
    Location masked_by{}; ///< The nearest ancestor that has a mask.
    bool hidden = false;
};

inline bool has_mask(const Chunk& chunk, std::size_t row) noexcept {
    const Bounds* masks = chunk.values(own_column<property::Mask>);
    return masks != nullptr && property::Mask::is_set(masks[row]);
}

/// A sprite's own position, scale, rotation and flips.
inline Transform own_transform(const Chunk& chunk, std::size_t row) noexcept {
    Transform transform{.flip_x = (chunk.flags(row) & flag::flip_x) != 0,
                        .flip_y = (chunk.flags(row) & flag::flip_y) != 0};
    for_each_field(transform, [&]<class P>(P, auto& value) { value = chunk.get(own_column<P>, row); });
    return transform;
}

/// Adds what shakes add to each member of a struct that they can.
void add_shakes(const Chunk& chunk, std::size_t row, auto& values) noexcept {
    for_each_field(values, [&]<class P>(P, auto& value) {
        if constexpr (property::Placing::has<P>) {
            value += chunk.get(own_column<property::Shake<P>>, row);
        }
    });
}

inline bool may_be_shaken(const Chunk& chunk) noexcept { return (chunk.needs & change::shake) != 0; }

/// The own transform, with what shakes add.
inline Transform shaken_transform(const Chunk& chunk, std::size_t row) noexcept {
    Transform transform = own_transform(chunk, row);
    if (may_be_shaken(chunk)) [[unlikely]] {
        add_shakes(chunk, row, transform);
    }
    return transform;
}

/// Reads the shaken transforms, without their flips, of many rows of a chunk, up to its capacity.
class OwnTransforms {
public:
    explicit OwnTransforms(const Chunk& chunk) noexcept : shaken_(may_be_shaken(chunk) ? &chunk : nullptr) {
        const Transform any;
        for_each_field(
            any, [&]<class P>(P, auto) { columns_[own_column<P>.index] = chunk.values_or_initial<own_column<P>>(); });
    }
    Transform operator()(std::size_t row) const noexcept {
        Transform transform;
        for_each_field(transform, [&]<class P, class Value>(P, Value& value) {
            value = static_cast<const Value*>(columns_[own_column<P>.index])[row];
        });
        if (shaken_ != nullptr && row < shaken_->count) [[unlikely]] {
            add_shakes(*shaken_, row, transform);
        }
        return transform;
    }

private:
    const Chunk* shaken_;
    std::array<const void*, property::Placing::size> columns_; // NOLINT: only those that are set are read.
};

/// What a child with that `inherit` takes of its parent's scale, skew and rotation.
inline Transform inherited_part(const Transform& parent, Inherit inherit) noexcept {
    Transform part;
    for_each_field(part, [&]<class P>(P, auto& value) {
        value = (inherit & P::inherit) == P::inherit ? P::field(parent) : value;
    });
    return part;
}

/// A sprite's picture, with its boxes and sockets, is shaken. The values that a game sets and gets are not.
enum class Shakes : bool { left_out, added };

/// A sprite's own values, from which the next two make its `World`.
inline World own_values(const SpriteStore& store, Location at, Shakes shakes) noexcept {
    const Chunk& chunk = store.chunk(at.chunk());
    World own{.transform = own_transform(chunk, at.row()),
              .frame = chunk.values(column::frame)[at.row()],
              .anchor = at,
              .clock = at,
              .hidden = (chunk.flags(at.row()) & flag::hidden) != 0};
    for_each_field(own, [&]<class P>(P, auto& value) { value = chunk.get(own_column<P>, at.row()); });
    if (shakes == Shakes::added && may_be_shaken(chunk)) [[unlikely]] {
        add_shakes(chunk, at.row(), own);
        add_shakes(chunk, at.row(), own.transform);
        own.shake = chunk.get(own_column<property::Shake<property::Position>>, at.row());
    }
    return own;
}

/// That of a root.
inline World world_of_root(const SpriteStore& store, World own) noexcept {
    own.transform.position = own.shake;
    own.matrix = matrix_of(own.transform, store.y_axis());
    return own;
}
/// That of a child, given its parent's and its `own_values`. This is the one place where the two are combined.
World follow(const SpriteStore& store, SharedClock& clock, const World& parent, Location parent_at, World world);

/// What a height of 1 adds to y.
constexpr float upwards(YAxis y_axis) noexcept { return y_axis == YAxis::up ? 1 : -1; }

/// Where the sprite's pivot is, leaving out its height.
inline Vec2 position_in(const SpriteStore& store, const World& world) noexcept {
    const Vec2 anchor = store.cell(column::position, world.anchor);
    return world.transform.position == Vec2{} ? anchor : anchor + world.transform.position;
}

/// As near as a `Transform` can come to it.
inline Transform transform_in(const SpriteStore& store, const World& world) noexcept {
    Transform transform = transform_with(world.matrix, world.transform, store.y_axis());
    transform.position = position_in(store, world);
    return transform;
}

/// From the anchor to where the sprite's pivot is drawn.
inline Vec2 drawn_offset(const World& world, YAxis y_axis) noexcept {
    return world.transform.position + Vec2{0, upwards(y_axis) * world.height};
}

/// Takes the sprite's own pixels into the world.
inline Affine placement_of(const SpriteStore& store, const World& world) noexcept {
    return {with_flips(world.matrix, world.transform, store.y_axis()),
            store.cell(column::position, world.anchor) + drawn_offset(world, store.y_axis())};
}

} // namespace flipsheet
