#pragma once

#include "sprites/columns.hpp"

#include <flipsheet/sprites/sprite.hpp>

namespace flipsheet {

using SheetIndex = std::uint16_t;
using GroupIndex = std::uint16_t;

/// What every call on a handle needs, in one load.
struct Tag {
    std::uint32_t generation = 0; ///< Odd while the slot holds a sprite.
    GroupIndex group = 0;
    SheetIndex sheet = 0;

    [[nodiscard]] bool alive() const noexcept { return generation % 2 == 1; }
};

/// Bits that say in which ways a sprite is not plain. A batch pays only for those that its sprites have.
using Features = std::uint8_t;
namespace feature {
inline constexpr Features flip_x = 1U << 0U;
inline constexpr Features flip_y = 1U << 1U;
inline constexpr Features styled = 1U << 2U;   ///< Its `Style` is not the default.
inline constexpr Features effects = 1U << 3U;  ///< Its `Effects` are not the default.
inline constexpr Features driven = 1U << 4U;   ///< Its frame may be changed through a `FrameWriter`.
inline constexpr Features follower = 1U << 5U; ///< It has a `Leader`.
inline constexpr Features hidden = 1U << 6U;   ///< By the caller.
inline constexpr Features stranded = 1U << 7U; ///< Hidden because its owner, or its owner's socket, is not shown.
inline constexpr Features flips = flip_x | flip_y;
inline constexpr Features unseen = hidden | stranded;
} // namespace feature

struct Style {
    Vec2 scale{1, 1};
    float rotation = 0;
    Color tint = white;
    friend bool operator==(const Style&, const Style&) = default;
};

/// The sprite with which another is ordered.
struct Leader {
    Slot slot = no_slot;    ///< It has no leader itself.
    std::int32_t order = 0; ///< Among the leader, at 0, and its followers.
    friend bool operator==(Leader, Leader) = default;
};

/// The values of all sprites, by slot.
struct Table {
    std::vector<Tag> tags;
    std::vector<Vec2> positions;
    std::vector<std::uint32_t> frames; ///< For a live sprite, always one that its sheet has.
    std::vector<Features> features;
    std::vector<float> reaches;       ///< How far from its position a sprite can draw. NaN if it is not shown.
    std::vector<std::uint32_t> ranks; ///< Its place among its group's members.
    LazyColumn<Style> styles;
    LazyColumn<Effects> effects;
    LazyColumn<float> depths;
    LazyColumn<Leader> leaders;

    /// Asks for all of a slot's row at once, rather than miss the cache column by column.
    void fetch(Slot slot) const noexcept {
        prefetch(&ranks[slot]);
        prefetch(&features[slot]);
        prefetch(&positions[slot]);
        prefetch(&frames[slot]);
        prefetch(&reaches[slot]);
    }

    [[nodiscard]] Transform transform(Slot slot) const noexcept {
        const Style& style = styles[slot];
        return {positions[slot], style.scale, style.rotation, (features[slot] & feature::flip_x) != 0,
                (features[slot] & feature::flip_y) != 0};
    }

    /// What a layer orders the sprite by: the greater is on top. See `WorldZ`.
    [[nodiscard]] float key(Slot slot, Order order, YAxis y_axis) const noexcept {
        if (order == Order::sheet) {
            return 0;
        }
        const Slot leader = (features[slot] & feature::follower) != 0 ? leaders[slot].slot : slot;
        const float y = y_axis == YAxis::up ? -positions[leader].y : positions[leader].y;
        return (order == Order::y ? y : 0) + depths[leader];
    }
};

/// The kinds of value that change, and are uploaded, apart from one another.
enum Stream : std::uint8_t {
    place_stream,   ///< Position and depth.
    frame_stream,   ///< Sheet and frame, and the sheet's atlas.
    style_stream,   ///< `Style` and flips.
    effects_stream, ///< `Effects`.
    stream_count,
};

} // namespace flipsheet
