#pragma once

#include "sprites/hierarchy/derived.hpp"

namespace flipsheet {

/// What masks leave of the world for one sprite: the points that are in each of some *windows*. Masks whose sides are
/// parallel make one window. Where there would be too many, the innermost becomes the rectangle around it in the next.
///
/// It is also what the vertex shader reads. The default leaves everything.
struct Cut {
    static constexpr std::size_t most_windows = 3;

    /// A point p is in window i if both numbers of `matrices[i] * (p - origin) + offsets[i]` are from 0 up to 1.
    std::array<Mat2, most_windows> matrices{Mat2{{}, {}}, Mat2{{}, {}}, Mat2{{}, {}}};
    std::array<Vec2, most_windows> offsets{Vec2{0.5F, 0.5F}, Vec2{0.5F, 0.5F}, Vec2{0.5F, 0.5F}};
    Vec2 origin{}; ///< The pivot of the outermost sprite that has a mask.

    friend bool operator==(const Cut&, const Cut&) = default;

    [[nodiscard]] bool leaves(Vec2 point) const noexcept;
    /// Whether each window overlaps a box.
    [[nodiscard]] bool leaves_some_of(const Box& box) const noexcept;
    /// A part of an area of the world that holds all that is left of it.
    [[nodiscard]] Bounds narrowed(Bounds area) const noexcept;
};

/// For a sprite of which `derived.hpp` holds.
Cut cut_of(const SpriteStore& store, const Chunk& chunk, std::size_t row) noexcept;

} // namespace flipsheet
