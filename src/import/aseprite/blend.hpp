#pragma once

#include <flipsheet/math/geometry.hpp>

#include <cstdint>

namespace flipsheet::formats::aseprite {

/// In the order of the file format.
enum class Blend : std::uint8_t {
    normal,
    multiply,
    screen,
    overlay,
    darken,
    lighten,
    color_dodge,
    color_burn,
    hard_light,
    soft_light,
    difference,
    exclusion,
    hue,
    saturation,
    color,
    luminosity,
    addition,
    subtract,
    divide,
};

/// a * b / 255, rounded as Aseprite rounds it.
constexpr int scale_255(int a, int b) noexcept {
    const int product = a * b + 128;
    return (product + (product >> 8)) >> 8;
}

/// `source` over `backdrop`, both with straight alpha, in Aseprite's integer arithmetic.
Color blend(Color backdrop, Color source, Blend mode, int opacity) noexcept;

} // namespace flipsheet::formats::aseprite
