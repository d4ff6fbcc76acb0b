#pragma once

#include "sprites/hierarchy/world.hpp"

// What is worked out for a family, and kept until one of its members changes. It is in no snapshot.
//
// To *measure* a root is to find how far its family reaches, which is all that culling needs. To *resolve* it is to
// store the `World` of each descendant that shows, and the order of drawing. That is done only when it is in view.
//
// A child in its parent's layer is drawn beside the parent. One in another layer is a *guest* there, and is ordered
// like a root. A *top* is a root or a guest. Its *thread* runs through all that is drawn with it, from the bottom up.
namespace flipsheet {

/// From a child's anchor.
struct Offset {
    Vec2 drawn{};
    float ground = 0; ///< Its y without the child's height.
};

namespace column {
inline constexpr Column<Reach> reach{after_links, {}, change::bounds};

// These hold for an attached sprite.
inline constexpr Column<Location> anchor{after_links + 1, {}, change::position | change::order};
inline constexpr Column<Offset> offset{after_links + 2, {}, change::position};
inline constexpr Column<Mat2> world_matrix{after_links + 3, {}, change::matrix};
inline constexpr Column<Color> world_tint{after_links + 4, white, change::tint};
inline constexpr Column<Color> world_flash{after_links + 5, transparent, change::effects};

inline constexpr Column<Location> first_drawn{after_links + 6, {}, change::order}; ///< None if it is the top itself.
inline constexpr Column<Location> next_drawn{after_links + 7, {}, change::order};
inline constexpr Column<Location> next_guest{after_links + 8, {}, change::order}; ///< The list begins at the root.

inline constexpr Column<Location> masked_by{after_links + 9, {}, change::mask}; ///< As in `World`.

inline constexpr std::uint8_t after_derived = masked_by.index + 1;
} // namespace column

// What follows needs a sprite with no parent or children, or a drawn member of a family that has been resolved.

/// Reads the threads of a chunk's tops.
class Threads {
public:
    Threads(const SpriteStore& store, ChunkIndex index) noexcept
        : store_(store), index_(index), flags_(store.chunk(index).values(column::flags)),
          first_(store.chunk(index).values_or_initial<column::first_drawn>()),
          next_(store.chunk(index).values_or_initial<column::next_drawn>()) {}

    /// Calls `visit(location)` for the thread of the top in that row.
    void for_each(std::size_t row, auto visit) const {
        const Location top = Location::of(index_, row);
        if ((flags_[row] & flag::has_thread) == 0) {
            return visit(top);
        }
        // With no `first_drawn`, the thread begins at the top, or is empty if that is hidden.
        for (Location at = first_[row] || (flags_[row] & flag::hidden) != 0 ? first_[row] : top; at;
             at = at.chunk() == index_ ? next_[at.row()] : store_.get(column::next_drawn, at)) {
            visit(at);
        }
    }

private:
    const SpriteStore& store_;
    ChunkIndex index_;
    const Flags* flags_;
    const Location* first_;
    const Location* next_;
};

/// Calls `visit(location)` for each guest of a root's family that draws anything.
void for_each_guest(const SpriteStore& store, Location root, auto visit) {
    for (Location at = store.has(root, flag::has_guests) ? store.cell(column::next_guest, root) : Location{}; at;
         at = store.get(column::next_guest, at)) {
        visit(at);
    }
}

constexpr Flags drawn_flips(Flags flags) noexcept {
    return (flags ^ flags >> flag::inherited_flips_shift) & flag::flips;
}

/// How far shakes move a root's picture. `up` is what a height of 1 adds to y.
inline Vec2 shake_of_root(const Chunk& chunk, std::size_t row, float up) noexcept {
    using namespace property;
    return chunk.get(own_column<Shake<Position>>, row) + Vec2{0, up * chunk.get(own_column<Shake<Height>>, row)};
}

/// Reads where the pivots of a chunk's sprites are drawn.
class DrawnPositions {
public:
    DrawnPositions(const SpriteStore& store, const Chunk& chunk) noexcept
        : chunks_(store.chunks().data()), shaken_(may_be_shaken(chunk) ? &chunk : nullptr),
          flags_(chunk.values(column::flags)), positions_(chunk.values(column::position)),
          heights_(chunk.values(own_column<property::Height>)), anchors_(chunk.values(column::anchor)),
          offsets_(chunk.values(column::offset)), up_(upwards(store.y_axis())) {}

    FLIPSHEET_INLINE Vec2 operator()(std::size_t row) const noexcept {
        if ((flags_[row] & flag::attached) == 0) {
            const Vec2 lifted = heights_ == nullptr ? positions_[row] : positions_[row] + Vec2{0, up_ * heights_[row]};
            return shaken_ == nullptr ? lifted : lifted + shake_of_root(*shaken_, row, up_);
        }
        return offsets_ == nullptr ? anchor(row) : anchor(row) + offsets_[row].drawn;
    }
    /// The y of a sprite's position, without its height.
    [[nodiscard]] FLIPSHEET_INLINE float ground(std::size_t row) const noexcept {
        if ((flags_[row] & flag::attached) == 0) {
            return positions_[row].y;
        }
        return anchor(row).y + (offsets_ == nullptr ? 0 : offsets_[row].ground);
    }

private:
    [[nodiscard]] FLIPSHEET_INLINE Vec2 anchor(std::size_t row) const noexcept {
        return chunks_[anchors_[row].chunk()].values(column::position)[anchors_[row].row()];
    }

    const Chunk* chunks_;
    const Chunk* shaken_;
    const Flags* flags_;
    const Vec2* positions_;
    const float* heights_;
    const Location* anchors_;
    const Offset* offsets_;
    float up_;
};

/// A property's value as it is drawn.
template <class P> typename P::Value drawn_value(const Chunk& chunk, std::size_t row) noexcept {
    const bool attached = (chunk.flags(row) & flag::attached) != 0;
    if constexpr (std::is_same_v<P, property::Tint>) {
        return chunk.get(attached ? column::world_tint : own_column<P>, row);
    } else if constexpr (std::is_same_v<P, property::Flash>) {
        return chunk.get(attached ? column::world_flash : own_column<P>, row);
    } else {
        static_assert(P::inherit == Inherit::none);
        return chunk.get(own_column<P>, row);
    }
}

inline Effects drawn_effects(const Chunk& chunk, std::size_t row) noexcept {
    Effects effects;
    for_each_field(effects, [&]<class P>(P, auto& value) { value = drawn_value<P>(chunk, row); });
    return effects;
}

inline Mat2 drawn_matrix(const Chunk& chunk, std::size_t row, YAxis y_axis) noexcept {
    return (chunk.flags(row) & flag::attached) != 0 ? chunk.get(column::world_matrix, row)
           : (chunk.needs & change::matrix) != 0    ? matrix_of(shaken_transform(chunk, row), y_axis)
                                                    : Mat2{};
}

/// Takes a sprite's own pixels into the world.
FLIPSHEET_INLINE Affine drawn_placement(const SpriteStore& store, Location at) noexcept {
    const Chunk& chunk = store.chunk(at.chunk());
    const Flags flips = drawn_flips(chunk.flags(at.row()));
    return {with_flips(drawn_matrix(chunk, at.row(), store.y_axis()),
                       {.flip_x = (flips & flag::flip_x) != 0, .flip_y = (flips & flag::flip_y) != 0}, store.y_axis()),
            DrawnPositions(store, chunk)(at.row())};
}

} // namespace flipsheet
