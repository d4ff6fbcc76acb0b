#pragma once

#include <flipsheet/anim/easing.hpp>

#include <algorithm>
#include <bit>
#include <numbers>
#include <span>

namespace flipsheet {

/// The named easings. Each family is defined by its `in` form, for t from 0 to 1.
namespace curve {

/// For x from -60 to 0.
inline float power_of_two(float x) noexcept {
    const auto whole = static_cast<std::int32_t>(x - 0.5F);
    const float rest = (x - static_cast<float>(whole)) * std::numbers::ln2_v<float>;
    const float sum =
        1 + rest * (1 + rest * (1.0F / 2 +
                                rest * (1.0F / 6 + rest * (1.0F / 24 + rest * (1.0F / 120 + rest * (1.0F / 720))))));
    return sum * std::bit_cast<float>(static_cast<std::uint32_t>(127 + whole) << 23U);
}

/// By Newton's method, from a first guess that halves the exponent.
inline double square_root(double x) noexcept {
    auto root = std::bit_cast<double>((std::bit_cast<std::uint64_t>(x) >> 1U) + (std::uint64_t{1023} << 51U));
    for (int i = 0; i < 3; ++i) {
        root = 0.5 * (root + x / root);
    }
    return x > 0 ? root : 0;
}

/// 1 - cos(t π / 2), by Taylor's series.
inline float sine(float t) noexcept {
    const float u = t * t;
    return u * (1.2337005501F - u * (0.2536695079F - u * (0.0208634808F - u * (0.0009192603F - u * 0.0000247367F))));
}
inline float expo(float t) noexcept { return power_of_two(10 * t - 10); }
inline double circ(double t) noexcept { return 1 - square_root((1 - t) * (1 + t)); }
inline float back(float t, float overshoot) noexcept { return t * t * ((overshoot + 1) * t - overshoot); }
/// `period` is in tenths of the time.
inline float elastic(float t, float period) noexcept {
    const float turns = (10 - 10 * t) / period;
    // NOLINTNEXTLINE(bugprone-incorrect-roundings): `turns` is not negative, and either neighbour would do at a half.
    const float half_cosine = 1 - sine(2 * (turns - static_cast<float>(static_cast<std::int32_t>(turns + 0.5F))));
    return expo(t) * (2 * half_cosine * half_cosine - 1);
}
inline float bounce(float t) noexcept {
    const float x = (1 - t) * 2.75F;
    const auto arc = [x](float centre, float half_width) {
        return half_width * half_width - (x - centre) * (x - centre);
    };
    // Each arc is below the ground outside its own stretch.
    return std::max(std::max(arc(0, 1), arc(1.5F, 0.5F)), std::max(arc(2.25F, 0.25F), arc(2.625F, 0.125F)));
}

/// Each loop is free of branches wherever `in` is, so that it becomes vector code.
template <class Real, class In> void apply_form(int form, std::span<float> values, In in) noexcept {
    const auto each = [values](auto eased) {
        for (float& t : values) {
            // The formulas of some curves miss their ends a little. A product, unlike a choice, becomes vector code.
            t = static_cast<float>(eased(Real{t})) * static_cast<float>((t > 0) & (t < 1)) + static_cast<float>(t >= 1);
        }
    };
    if (form == 0) {
        each(in);
    } else if (form == 1) {
        each([in](Real t) { return 1 - in(1 - t); });
    } else {
        each([in](Real t) {
            const Real side = t < Real{0.5} ? -1 : 1;
            return Real{0.5} + side * (Real{0.5} - in(1 + side - side * 2 * t) / 2);
        });
    }
}

/// Replaces each share of time, from 0 to 1, by the share of the way.
inline void apply(Ease ease, std::span<float> values) noexcept {
    if (ease == Ease::linear) {
        return;
    }
    const int form = (static_cast<int>(ease) - 1) % 3;
    const float overshoot = form == 2 ? 1.70158F * 1.525F : 1.70158F;
    switch (static_cast<Ease>(static_cast<int>(ease) - form)) {
    case Ease::in_sine: return apply_form<float>(form, values, [](float t) { return sine(t); });
    case Ease::in_quad: return apply_form<float>(form, values, [](float t) { return t * t; });
    case Ease::in_cubic: return apply_form<float>(form, values, [](float t) { return t * t * t; });
    case Ease::in_quart: return apply_form<float>(form, values, [](float t) { return t * t * t * t; });
    case Ease::in_quint: return apply_form<float>(form, values, [](float t) { return t * t * t * t * t; });
    case Ease::in_expo: return apply_form<float>(form, values, [](float t) { return expo(t); });
    case Ease::in_circ: return apply_form<double>(form, values, [](double t) { return circ(t); });
    case Ease::in_back: return apply_form<float>(form, values, [=](float t) { return back(t, overshoot); });
    case Ease::in_elastic:
        return apply_form<float>(form, values, [period = form == 2 ? 4.5F : 3](float t) { return elastic(t, period); });
    default: return apply_form<float>(form, values, [](float t) { return bounce(t); });
    }
}

} // namespace curve

} // namespace flipsheet
