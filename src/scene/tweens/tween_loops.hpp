#pragma once

#include "scene/tweens/motion.hpp"

namespace flipsheet {

/// 1 unless a share is between 0 and 1, with no branch.
constexpr std::uint32_t is_at_an_end(float share) noexcept {
    return static_cast<std::uint32_t>(share <= 0) | static_cast<std::uint32_t>(share >= 1);
}

/// The bits that any of some words have, and those that all have.
struct CommonBits {
    std::uint32_t any = 0;
    std::uint32_t all = ~0U;
};

/// The loops over tweened rows. They are plain code, which is compiled once for each kind of processor.
/// Those that write `are_due` write a 1 for each row that needs more work, and otherwise a 0.
struct TweenLoops {
    /// Adds `ticks` to each time, unless that would make it wake. Returns whether any is due.
    bool (*run_clocks)(const double* ticks, std::size_t count, double* times, std::uint32_t* are_due);
    /// Writes each row's share of its curve's time. One that `is_at_an_end` is due.
    void (*find_shares)(const Progress* progress, const double* times, std::size_t count, float* shares,
                        std::uint32_t* are_due);
    /// For words of four bytes.
    CommonBits (*common_bits)(const void* words, std::size_t count);
    /// As `curve::apply`.
    void (*ease_shares)(Ease ease, std::size_t count, float* shares);
};

const TweenLoops& tween_loops() noexcept;
extern const TweenLoops vector_tween_loops; ///< Only where Highway is.

} // namespace flipsheet
