#pragma once

#include "sprites/hierarchy/derived.hpp"

namespace flipsheet {

/// Reads how far from their positions the roots of a chunk reach, with their families. They have been measured.
class Radii {
public:
    explicit Radii(const Chunk& chunk) noexcept
        : transforms_(chunk), reaches_(chunk.values_or_initial<column::reach>()),
          heights_(chunk.values_or_initial<own_column<property::Height>>()) {}

    /// Whether each reaches only as far as its frame.
    static bool are_of_frames(const Chunk& chunk) noexcept {
        return (chunk.needs & change::matrix) == 0 && chunk.values(column::reach) == nullptr &&
               chunk.values(own_column<property::Height>) == nullptr;
    }

    /// `frame_radius` is that of the root's frame, or more.
    float operator()(std::size_t row, float frame_radius) const noexcept {
        return at_stretch(row, frame_radius, stretch_of(transforms_(row)));
    }
    /// The same for a root whose stretch is known.
    [[nodiscard]] float at_stretch(std::size_t row, float frame_radius, float stretch) const noexcept {
        const Reach reach = reaches_[row];
        return std::max(frame_radius, reach.scaled) * stretch + reach.fixed + std::abs(heights_[row]);
    }

private:
    OwnTransforms transforms_;
    const Reach* reaches_;
    const float* heights_;
};

/// Whether a row is a root of which something may be drawn.
constexpr bool is_shown_root(Flags flags) noexcept {
    return (flags & (flag::gap | flag::attached)) == 0 &&
           (flags & (flag::hidden | flag::shows_children)) != flag::hidden;
}

/// The same, which reads the row's flags only if its chunk has any other rows.
inline bool is_shown_root(const Chunk& chunk, std::size_t row) noexcept {
    return (chunk.gaps == 0 && !chunk.may_have(flag::hidden | flag::attached)) || is_shown_root(chunk.flags(row));
}

/// The rows of a chunk that are `is_shown_root`.
RowMask shown_roots(const Chunk& chunk) noexcept;

/// The greatest radius of any frame of a bucket's sheets.
float greatest_frame_radius(const SpriteStore& store, const DrawBucket& bucket) noexcept;

/// The rows of a chunk whose position is `inside` a view, and those `nearby` enough for their family to reach it.
struct NearRows {
    RowMask inside;
    RowMask nearby;
};
NearRows rows_near(const Chunk& chunk, const Frustum& frustum, float frame_radius) noexcept;

/// Whether any of one sprite's own picture may be in view. It is a root, or is drawn in a family that is resolved.
bool is_in_view(const SpriteStore& store, Location at, const Frustum& frustum);

} // namespace flipsheet
