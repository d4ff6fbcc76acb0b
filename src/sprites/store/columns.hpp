#pragma once

#include "sprites/properties/properties.hpp"

#include <flipsheet/core/id.hpp>
#include <flipsheet/sprites/sprite.hpp>

namespace flipsheet {

/// The index of a sprite's handle. It never changes, while the sprite's row may.
using Slot = std::uint32_t;
inline constexpr Slot no_slot = ~Slot{0};

using SheetIndex = std::uint16_t;
inline constexpr SheetIndex no_sheet = 0xFFFF;
using BucketIndex = std::uint16_t;
using ChunkIndex = std::uint32_t;
using CrowdIndex = std::uint16_t;
inline constexpr CrowdIndex no_crowd = 0xFFFF;

/// The most rows in a chunk, which is the unit in which columns are allocated and changes are tracked.
inline constexpr std::size_t chunk_rows = 1024;

/// A row of a chunk. It holds until gaps are closed, or the sprite moves to another bucket.
struct Location {
    static constexpr std::uint32_t none = ~std::uint32_t{0};
    std::uint32_t bits = none;

    static constexpr Location of(ChunkIndex chunk, std::size_t row) noexcept {
        return {static_cast<std::uint32_t>(chunk * chunk_rows + row)};
    }
    [[nodiscard]] constexpr ChunkIndex chunk() const noexcept { return bits / chunk_rows; }
    [[nodiscard]] constexpr std::size_t row() const noexcept { return bits % chunk_rows; }
    explicit constexpr operator bool() const noexcept { return bits != none; }
    friend constexpr bool operator==(Location, Location) = default;
};

using Flags = std::uint32_t;
namespace flag {
// The sprite's own state.
inline constexpr Flags flip_x = 1U << 0U;
inline constexpr Flags flip_y = 1U << 1U;
inline constexpr Flags flips = flip_x | flip_y;
inline constexpr Flags hidden = 1U << 2U;
inline constexpr Flags gap = 1U << 3U; ///< The row holds no sprite.
inline constexpr Flags shaped = 1U << 4U;
inline constexpr Flags attached = 1U << 5U;
inline constexpr Flags has_children = 1U << 6U;
inline constexpr Flags in_family = attached | has_children;

// What the layers above do to it.
inline constexpr Flags fluid = 1U << 22U;        ///< Its shape moves on within a frame, as a skeleton does.
inline constexpr Flags keeps_path = 1U << 25U;   ///< Its shape remembers where it has been, and may draw there.
inline constexpr Flags on_path = 1U << 26U;      ///< That memory holds more than one place.
inline constexpr Flags animated = 1U << 7U;      ///< Its frame may change with no `change::bounds`.
inline constexpr Flags flip_x_locked = 1U << 8U; ///< What animates it also decides `flip_x`.
inline constexpr Flags tweened = 1U << 9U;
inline constexpr Flags tween_adds = 1U << 20U; ///< A tween adds to whatever the game sets.
inline constexpr Flags held = 1U << 21U;       ///< It may have a hit-stop.

// What is still to be worked out. Whatever a sprite has of the first three, its ancestors have too.
inline constexpr Flags unmeasured = 1U << 10U;
inline constexpr Flags unresolved = 1U << 11U;
inline constexpr Flags unframed = 1U << 23U; ///< Only the frames of those that share its clock are out of date.
inline constexpr Flags children_unsorted = 1U << 12U;

// What its children may take from its frame.
inline constexpr Flags lends_clock = 1U << 13U;
inline constexpr Flags lends_sockets = 1U << 24U;
inline constexpr Flags leads_frames = lends_clock | lends_sockets;

// What has been worked out: see hierarchy/derived.hpp.
inline constexpr Flags shows_children = 1U << 14U; ///< It is a root, and a descendant may be drawn.
inline constexpr Flags sprawls = 1U << 15U;        ///< Its family is culled member by member.
inline constexpr Flags has_thread = 1U << 16U;     ///< It is a top that draws more, or less, than itself.
inline constexpr Flags has_guests = 1U << 17U;
inline constexpr Flags leaves_behind = 1U << 27U; ///< It is a root whose reach depends on where it is.
inline constexpr unsigned inherited_flips_shift = 18;
inline constexpr Flags inherited_flips = flips << inherited_flips_shift;
inline constexpr Flags derived = shows_children | sprawls | has_thread | has_guests | inherited_flips;
} // namespace flag

constexpr Flags flag_if(bool condition, Flags bits) noexcept { return condition ? bits : Flags{0}; }
constexpr Flags flip_flags(bool x, bool y) noexcept { return flag_if(x, flag::flip_x) | flag_if(y, flag::flip_y); }

/// What it amounts to when those flags change.
constexpr Changes changes_of(Flags flipped) noexcept {
    const auto when = [flipped](Flags bits, Changes changes) { return (flipped & bits) != 0 ? changes : 0; };
    constexpr Flags listed = flag::hidden | flag::shaped | flag::attached | flag::shows_children | flag::sprawls |
                             flag::has_thread | flag::has_guests;
    return when(flag::flips | flag::inherited_flips, change::frame) | when(flag::animated, change::bounds) |
           when(flag::unmeasured, change::reach) | when(flag::shows_children, change::family) |
           when(listed, change::order);
}

namespace column {
// The columns of the properties come first. Every chunk has these five.
inline constexpr const Column<Vec2>& position = own_column<property::Position>;
inline constexpr Column<SpriteId> id{property::All::size};
inline constexpr Column<Flags> flags{id.index + 1, flag::gap};
inline constexpr Column<std::uint32_t> frame{id.index + 2, 0, change::frame | change::bounds};
inline constexpr Column<SheetIndex> sheet{id.index + 3};

/// The number of the sprite's shape in the store's pool; 0 for none.
inline constexpr Column<std::uint32_t> shape{id.index + 4, 0, change::shape};

/// Eight follow from this one; see decorations.hpp.
inline constexpr std::uint8_t first_decoration = shape.index + 1;

/// Other parts of the library declare columns of their own, whose values then move with their rows. Each goes on from
/// the indices of the one before.
inline constexpr std::uint8_t after_store = first_decoration + 8;
inline constexpr std::size_t limit = 188;
} // namespace column

} // namespace flipsheet
