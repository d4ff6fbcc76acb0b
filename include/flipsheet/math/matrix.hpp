#pragma once

#include <flipsheet/math/transform.hpp>

#include <algorithm>
#include <cmath>

namespace flipsheet {

/// A 2x2 matrix, given by where it takes the two axes.
struct Mat2 {
    Vec2 x{1, 0};
    Vec2 y{0, 1};

    /// Where a matrix takes a vector.
    friend constexpr Vec2 operator*(const Mat2& m, Vec2 v) noexcept { return m.x * v.x + m.y * v.y; }
    /// The matrix that does `b`, and then `a`.
    friend constexpr Mat2 operator*(const Mat2& a, const Mat2& b) noexcept { return {a * b.x, a * b.y}; }
    friend constexpr bool operator==(const Mat2&, const Mat2&) = default;

    /// The vector that it takes to `v`. That is not finite if the matrix flattens the plane.
    [[nodiscard]] constexpr Vec2 solve(Vec2 v) const noexcept {
        const auto across = [](Vec2 a, Vec2 b) { return double{a.x} * b.y - double{a.y} * b.x; };
        return {across(v, y) / across(x, y), across(x, v) / across(x, y)};
    }
    /// The length of the longer of the two axes.
    [[nodiscard]] float longest_side() const noexcept {
        return std::sqrt((std::max)(x.x * x.x + x.y * x.y, y.x * y.x + y.y * y.y));
    }
    /// What it does when it is seen in a mirror: it turns the other way.
    [[nodiscard]] constexpr Mat2 mirrored() const noexcept { return {{x.x, 0 - x.y}, {0 - y.x, y.y}}; }
};

/// A matrix, and then a shift.
struct Affine {
    Mat2 matrix{};
    Vec2 origin{};

    /// What does `b`, and then `a`.
    friend constexpr Affine operator*(const Affine& a, const Affine& b) noexcept {
        return {a.matrix * b.matrix, a.apply(b.origin)};
    }
    friend constexpr bool operator==(const Affine&, const Affine&) = default;

    /// Where it takes a point.
    [[nodiscard]] constexpr Vec2 apply(Vec2 point) const noexcept { return origin + matrix * point; }
    /// Where it takes the corners of an area.
    [[nodiscard]] constexpr Box apply(const Bounds& area) const noexcept {
        return {{apply(area.low), apply(Vec2{area.high.x, area.low.y}), apply(area.high),
                 apply(Vec2{area.low.x, area.high.y})}};
    }
    /// Where it takes the corners of a box.
    [[nodiscard]] constexpr Box apply(const Box& box) const noexcept {
        return {{apply(box.corners[0]), apply(box.corners[1]), apply(box.corners[2]), apply(box.corners[3])}};
    }
    /// The point that it takes to `point`.
    [[nodiscard]] constexpr Vec2 undo(Vec2 point) const noexcept { return matrix.solve(point - origin); }
    /// An area that holds all the points which it takes into `area`.
    [[nodiscard]] Bounds undo(const Bounds& area) const noexcept {
        const Box corners = Affine{}.apply(area);
        return Box{
            {undo(corners.corners[0]), undo(corners.corners[1]), undo(corners.corners[2]), undo(corners.corners[3])}}
            .bounds();
    }
};

} // namespace flipsheet
