#pragma once

#include <flipsheet/core/id.hpp>
#include <flipsheet/sprites/inherit.hpp>
#include <flipsheet/sprites/sprite.hpp>

#include <cstddef>
#include <cstdint>

namespace flipsheet {

/// The index of a sprite's handle. It never changes, while the sprite's row may.
using Slot = std::uint32_t;
inline constexpr Slot no_slot = ~Slot{0};

using SheetIndex = std::uint16_t;
using BucketIndex = std::uint16_t;
using ChunkIndex = std::uint32_t;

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

/// Bits for the kinds of change that a reader can act on separately.
using Changes = std::uint8_t;
namespace change {
inline constexpr Changes position = 1U << 0U; ///< Position or depth.
inline constexpr Changes frame = 1U << 1U;    ///< Sheet, frame or flips.
inline constexpr Changes style = 1U << 2U;    ///< Scale, rotation or tint.
inline constexpr Changes effects = 1U << 3U;
inline constexpr Changes order = 1U << 4U;  ///< Which rows are drawn, or which comes after which.
inline constexpr Changes bounds = 1U << 5U; ///< The area that a row may cover, whichever frame its animation shows.
inline constexpr std::size_t kinds = 6;
inline constexpr Changes all = (1U << kinds) - 1;
} // namespace change

using Flags = std::uint16_t;
namespace flag {
inline constexpr Flags flip_x = 1U << 0U;
inline constexpr Flags flip_y = 1U << 1U;
inline constexpr Flags hidden = 1U << 2U;           ///< By the caller.
inline constexpr Flags hidden_by_parent = 1U << 3U; ///< Its parent is invisible, or lacks the socket on this frame.
inline constexpr Flags gap = 1U << 4U;              ///< The row holds no sprite.
inline constexpr Flags animated = 1U << 5U;         ///< Its frame may change with no `change::bounds`.
inline constexpr Flags flip_x_locked = 1U << 6U;    ///< What animates it also decides `flip_x`.
inline constexpr Flags attached = 1U << 7U;
inline constexpr Flags has_children = 1U << 8U;
inline constexpr Flags children_changed = 1U << 9U; ///< They must be sorted again, and told their root's bucket.
inline constexpr Flags drawn_with_root =
    1U << 10U; ///< It is attached, and in the bucket of the root that it is drawn with.
inline constexpr Flags below_parent = 1U << 11U;
inline constexpr Flags custom_link = 1U << 12U; ///< Its `LinkSettings` are not the default.
inline constexpr Flags own_layer = 1U << 13U;   ///< It is not in its parent's layer, and so it is drawn as a root.
inline constexpr Flags in_parts = 1U << 14U;    ///< Its `PartsRef` is not the default.
inline constexpr Flags tweened = 1U << 15U;     ///< The layers above change some of its values in each update.

inline constexpr Flags flips = flip_x | flip_y;
inline constexpr Flags invisible = hidden | hidden_by_parent | gap;
} // namespace flag

constexpr Flags flag_if(bool condition, Flags bits) noexcept { return condition ? bits : Flags{0}; }
constexpr Flags flip_flags(bool x, bool y) noexcept { return flag_if(x, flag::flip_x) | flag_if(y, flag::flip_y); }

/// Names one array that a chunk may have. Until a row needs another value than `initial`, the array does not exist.
template <class Value> struct Column {
    std::uint8_t index;
    Value initial{};
    Changes changes = 0; ///< What a new value amounts to.
};

/// The pointers that are followed for each parent in each frame.
struct Links {
    Location first_child{};
    Location next_sibling{};
    friend bool operator==(Links, Links) = default;
};

/// The pointers back. They are slots, so that `Links` can be mended after rows have moved.
struct BackLinks {
    Slot parent = no_slot;
    Slot previous_sibling = no_slot;
    BucketIndex root_bucket = 0;
    std::int8_t order = 0; ///< As in `Attachment`.
    friend bool operator==(const BackLinks&, const BackLinks&) = default;
};

/// The rest of an `Attachment`, and the child's own values of what it inherits.
struct LinkSettings {
    Transform local{};
    NameId socket{};
    NameId clip_prefix{};
    bool share_clock = false;
    Inherit inherit = Inherit::usual;
    // Each of these is the default unless it is inherited, since the column then holds the child's own value.
    float height = 0;
    Color tint = white;
    Color flash = transparent;

    /// Whether it inherits any of that.
    [[nodiscard]] bool has(Inherit what) const noexcept { return (inherit & what) != Inherit::none; }
    friend bool operator==(const LinkSettings&, const LinkSettings&) = default;
};

/// Why a sprite is not simply its frame on that frame's pivot. See parts/composite.hpp.
struct PartsRef {
    std::uint32_t composite = 0; ///< Its number in the store's pool; 0 for none.
    bool has_pivot = false;
    Vec2 pivot{}; ///< As a fraction of its size.
    friend bool operator==(const PartsRef&, const PartsRef&) = default;
};

namespace column {
// Every chunk has these five.
inline constexpr Column<Slot> slot{0};
inline constexpr Column<Flags> flags{1, flag::gap};
inline constexpr Column<Vec2> position{2, {}, change::position | change::bounds};
inline constexpr Column<std::uint32_t> frame{3, 0, change::frame | change::bounds};
inline constexpr Column<SheetIndex> sheet{4, 0, change::all};

inline constexpr Column<Vec2> scale{5, {1, 1}, change::style | change::bounds};
inline constexpr Column<float> rotation{6, 0, change::style};
inline constexpr Column<Color> tint{7, white, change::style};
inline constexpr Column<float> depth{8, 0, change::position};
inline constexpr Column<Effects> effects{9, {}, change::effects};
inline constexpr Column<std::uint64_t> user{10};
inline constexpr Column<Links> links{11};
inline constexpr Column<BackLinks> back_links{12};
inline constexpr Column<LinkSettings> link_settings{13};
inline constexpr Column<float> height{14, 0, change::position | change::bounds};
inline constexpr Column<PartsRef> parts{15, {}, change::all};

/// The indices from here to `limit` are for the layers above, whose values then move with their rows.
inline constexpr std::uint8_t first_free = 16;
inline constexpr std::size_t limit = 62;
} // namespace column

} // namespace flipsheet
