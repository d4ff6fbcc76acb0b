#pragma once

#include <array>
#include <cstdint>
#include <numbers>

namespace flipsheet {

struct SinCos {
    double sin = 0;
    double cos = 1;
};

/// Sine and cosine from the four basic operations, which unlike libm's give the same bits everywhere.
/// An angle that is not finite, or so large that it says nothing, counts as zero.
constexpr SinCos sin_cos(double radians) noexcept {
    constexpr double quarter_turn = std::numbers::pi / 2;
    if (radians == 0 || !(radians > -1e9 && radians < 1e9)) {
        return {};
    }
    const auto quarters = static_cast<std::int64_t>(radians / quarter_turn + (radians < 0 ? -0.5 : 0.5));
    const double x = radians - static_cast<double>(quarters) * quarter_turn;
    double sin = 1;
    double cos = 1;
    for (int n = 12; n > 0; n -= 2) { // Taylor's series: within 1e-12 for an eighth of a turn.
        sin = 1 - sin * x * x / (n * (n + 1));
        cos = 1 - cos * x * x / (n * (n - 1));
    }
    sin *= x;
    switch (quarters & 3) {
    case 0: return {sin, cos};
    case 1: return {cos, -sin};
    case 2: return {-sin, -cos};
    default: return {-cos, sin};
    }
}

/// The angle from the x axis to a vector, from -π to π, with the same bits everywhere. It is zero for no vector.
constexpr double angle_of(double x, double y) noexcept {
    double angle = x >= 0 ? 0 : (y < 0 ? -std::numbers::pi : std::numbers::pi);
    for (int round = 0; round < 6 && (x != 0 || y != 0); ++round) { // Each turns by about the angle that remains.
        const SinCos turn = sin_cos(angle);
        const double along = x * turn.cos + y * turn.sin;
        const double across = y * turn.cos - x * turn.sin;
        angle += across / ((along < 0 ? -along : along) + (across < 0 ? -across : across));
    }
    return angle;
}

/// A sine and a cosine as floats, which is what a sprite is placed by.
struct Turn {
    float sin;
    float cos;
};

/// The numbers of `turn_of`, which its vector form shares.
namespace turn_series {
inline constexpr float greatest_angle = 1e7F;
inline constexpr float quarters_per_radian = 2 / std::numbers::pi_v<float>;
/// A quarter turn, as terms of which the first two are so short that their whole multiples are exact.
inline constexpr std::array<float, 3> quarter{201 / 128.0F, 127 / 262144.0F,
                                              static_cast<float>(std::numbers::pi / 2 - 201 / 128.0 - 127 / 262144.0)};
inline constexpr std::array<float, 4> sin{1 / 362880.0F, -1 / 5040.0F, 1 / 120.0F, -1 / 6.0F};
inline constexpr std::array<float, 4> cos{1 / 40320.0F, -1 / 720.0F, 1 / 24.0F, -1 / 2.0F};
} // namespace turn_series

/// As `sin_cos`, but quicker, and only as exact as a float.
constexpr Turn turn_of(float radians) noexcept {
    namespace series = turn_series;
    float x = radians > -series::greatest_angle && radians < series::greatest_angle ? radians : 0;
    const auto quarters = static_cast<std::int32_t>(x * series::quarters_per_radian + (x < 0 ? -0.5F : 0.5F));
    for (const float term : series::quarter) {
        x -= static_cast<float>(quarters) * term;
    }
    const auto sum = [square = x * x](const std::array<float, 4>& terms) {
        return (((terms[0] * square + terms[1]) * square + terms[2]) * square + terms[3]) * square + 1;
    };
    const float sin = sum(series::sin) * x;
    const float cos = sum(series::cos);
    const std::array<float, 5> around{sin, cos, 0 - sin, 0 - cos, sin};
    return {around[quarters & 3], around[(quarters & 3) + 1]};
}

} // namespace flipsheet
