#pragma once

#include "math/trig.hpp"

#include <flipsheet/math/matrix.hpp>

#include <algorithm>
#include <cmath>

namespace flipsheet {

/// The turn of the plane that takes the x axis to a unit vector.
constexpr Mat2 turning_to(Vec2 axis) noexcept { return {axis, {0 - axis.y, axis.x}}; }
constexpr Mat2 turning_by(float radians) noexcept {
    const Turn turn = turn_of(radians);
    return turning_to({turn.cos, turn.sin});
}

constexpr float dot(Vec2 a, Vec2 b) noexcept { return a.x * b.x + a.y * b.y; }
constexpr float cross(Vec2 a, Vec2 b) noexcept { return a.x * b.y - a.y * b.x; }
inline float length_of(Vec2 vector) noexcept { return std::sqrt(dot(vector, vector)); }
/// The unit vector of the same direction; the x axis for a vector that has none.
inline Vec2 direction_of(Vec2 vector) noexcept {
    const float length = length_of(vector);
    return length > 1e-18F && length < 1e18F ? vector * (1 / length) : Vec2{1, 0};
}
/// As the other `angle_of`, for a unit vector. It is quicker, and only as exact as a float.
inline float angle_of(Vec2 unit) noexcept {
    constexpr float quarter = std::numbers::pi_v<float> / 2;
    float angle = std::copysign(quarter * (1 - unit.x / (std::abs(unit.x) + std::abs(unit.y))), unit.y);
    for (int round = 0; round < 2; ++round) { // Each turns by the sine of the angle that remains.
        const Turn turn = turn_of(angle);
        angle += cross({turn.cos, turn.sin}, unit);
    }
    return angle;
}

/// The placement that is a share of the way from one to another.
constexpr Affine between(const Affine& from, const Affine& to, float share) noexcept {
    const auto mix = [share](Vec2 a, Vec2 b) { return a + (b - a) * share; };
    return {{mix(from.matrix.x, to.matrix.x), mix(from.matrix.y, to.matrix.y)}, mix(from.origin, to.origin)};
}

/// The greatest tangent that a skew has.
inline constexpr float steepest_lean = 64;

/// How far a skew moves a point along x for each unit of its y.
inline float lean_of(float skew, YAxis y_axis) noexcept {
    const Turn turn = turn_of(y_axis == YAxis::up ? skew : -skew);
    return std::clamp(turn.sin / turn.cos, -steepest_lean, steepest_lean);
}

/// The matrix of a transform, leaving out its flips, in a world with that y axis.
inline Mat2 matrix_of(const Transform& transform, YAxis y_axis) noexcept {
    const Turn turn = transform.rotation != 0 ? turn_of(transform.rotation) : Turn{0, 1};
    const Vec2 x{turn.cos, turn.sin};
    const Vec2 y{0 - turn.sin, turn.cos};
    return {x * transform.scale.x,
            (transform.skew != 0 ? y + x * lean_of(transform.skew, y_axis) : y) * transform.scale.y};
}

/// No vector grows by more than this under the transform, whatever its rotation.
inline float stretch_of(const Transform& transform) noexcept {
    const float lean = transform.skew != 0 ? std::abs(lean_of(transform.skew, YAxis::up)) : 0;
    return std::max(std::abs(transform.scale.x), std::abs(transform.scale.y)) * (1 + lean);
}

/// Puts a transform's flips before a matrix, so that it takes pixels of art, whose y is down, into the world.
constexpr Mat2 with_flips(const Mat2& matrix, const Transform& flips, YAxis y_axis) noexcept {
    return {flips.flip_x ? -matrix.x : matrix.x, flips.flip_y != (y_axis == YAxis::up) ? -matrix.y : matrix.y};
}

/// A transform that has that matrix, or the nearest that there is. It takes from `like` whatever the matrix leaves
/// open, and is `like` itself if that has the matrix.
Transform transform_with(const Mat2& matrix, const Transform& like, YAxis y_axis) noexcept;

} // namespace flipsheet
