#pragma once

#include <flipsheet/core/export.hpp>

#include <array>
#include <cstdint>

namespace flipsheet {

/// The usual easing curves. An *easing* turns the share of time that has passed, from 0 to 1, into the share of the way
/// that has been covered. `in` starts slowly, `out` ends slowly, and `in_out` does both. `back` and `elastic`
/// overshoot.
enum class Ease : std::uint8_t {
    linear,
    in_sine,
    out_sine,
    in_out_sine,
    in_quad,
    out_quad,
    in_out_quad,
    in_cubic,
    out_cubic,
    in_out_cubic,
    in_quart,
    out_quart,
    in_out_quart,
    in_quint,
    out_quint,
    in_out_quint,
    in_expo,
    out_expo,
    in_out_expo,
    in_circ,
    out_circ,
    in_out_circ,
    in_back,
    out_back,
    in_out_back,
    in_elastic,
    out_elastic,
    in_out_elastic,
    in_bounce,
    out_bounce,
    in_out_bounce,
};

/// Any easing: an `Ease`, which converts to it, a number of steps, or a cubic Bézier curve. A plain value.
struct Easing {
    /// Which of the fields below count.
    enum class Kind : std::uint8_t { named, steps, bezier };

    Kind kind = Kind::named;
    Ease name = Ease::linear;
    int count = 1;                  ///< Of steps.
    std::array<float, 4> control{}; ///< The two control points: x1, y1, x2, y2.

    /// One of the usual curves; by default, a straight line.
    constexpr Easing(Ease ease = Ease::linear) noexcept : name(ease) {}

    /// Moves in `count` equal jumps, each at the end of its share of the time. `count` is at least 1.
    static constexpr Easing steps(int count) noexcept {
        Easing easing;
        easing.kind = Kind::steps;
        easing.count = count;
        return easing;
    }
    /// The curve from (0, 0) to (1, 1) with these control points, as in CSS. Each x is from 0 to 1, and each y is
    /// within ±1000.
    static constexpr Easing bezier(float x1, float y1, float x2, float y2) noexcept {
        Easing easing;
        easing.kind = Kind::bezier;
        easing.control = {x1, y1, x2, y2};
        return easing;
    }

    /// Whether its values are in their ranges.
    [[nodiscard]] constexpr bool valid() const noexcept {
        const auto within = [](float value, float low, float high) { return value >= low && value <= high; };
        return kind <= Kind::bezier && name <= Ease::in_out_bounce && count >= 1 && within(control[0], 0, 1) &&
               within(control[2], 0, 1) && within(control[1], -1000, 1000) && within(control[3], -1000, 1000);
    }

    friend constexpr bool operator==(const Easing&, const Easing&) = default;
};

/// The share of the way that is covered when the share `t` of the time has passed. It is exactly 0 for a `t` of 0 or
/// less, or NaN, and exactly 1 for 1 or more. An easing that is not valid counts as linear.
/// It uses only the four basic operations, so the result is the same to the bit on every platform.
FLIPSHEET_ANIM_API float ease(const Easing& easing, float t) noexcept;

} // namespace flipsheet
