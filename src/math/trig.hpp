#pragma once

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

} // namespace flipsheet
