#pragma once

#include <flipsheet/math/geometry.hpp>

namespace flipsheet {

/// Each channel by the other's, as fractions of 255.
constexpr Color multiplied(Color a, Color b) noexcept {
    const auto product = [](int x, int y) { return static_cast<std::uint8_t>((x * y + 127) / 255); };
    return b == white ? a : Color{product(a.r, b.r), product(a.g, b.g), product(a.b, b.b), product(a.a, b.a)};
}

} // namespace flipsheet
