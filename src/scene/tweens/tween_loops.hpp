#pragma once

#include "core/jobs.hpp"
#include "scene/tweens/motion.hpp"
#include "sprites/store/row_mask.hpp"

namespace flipsheet {

constexpr bool is_at_an_end(float share) noexcept { return share <= 0 || share >= 1; }

/// The bits that any of some words have, and those that all have.
struct CommonBits {
    std::uint32_t any = 0;
    std::uint32_t all = ~0U;
};

/// The loops over tweened rows. Places begin at a multiple of 8. `due` has none of them at first, and gains those that
/// need more work.
struct TweenLoops {
    /// Adds to each time its `own_ticks`, or `ticks` if that is null. One that would then wake is due, and is left as
    /// it was.
    void (*run_clocks)(const double* own_ticks, double ticks, Range places, double* times, RowMask* due);
    /// Writes each share of a curve's time. One that `is_at_an_end` is due.
    void (*find_shares)(const double* zeros, const Pass* passes, const double* times, Range places, float* shares,
                        RowMask* due);
    /// Writes the value of each motion at its share of the way.
    void (*move_points)(const Motion<2>* motions, const float* shares, Range places, Vec2* points);
    /// For words of four bytes.
    CommonBits (*common_bits)(const void* words, std::size_t count);
    /// As `curve::apply`.
    void (*ease_shares)(Ease ease, std::size_t count, float* shares);
};

const TweenLoops& tween_loops() noexcept;
extern const TweenLoops scalar_tween_loops;
extern const TweenLoops vector_tween_loops; ///< Only where Highway is.

} // namespace flipsheet
