#include "math/frustum.hpp"

namespace flipsheet {
namespace {

Vec2 with_rounding(Vec2 half_size, Vec2 centre) noexcept {
    const float rounding = 0.01F + (std::abs(centre.x) + std::abs(centre.y)) * 1e-6F;
    return half_size * 1.0001F + Vec2{rounding, rounding};
}

} // namespace

Frustum Frustum::of(const Mat4& view_projection) noexcept {
    const auto row = [&values = view_projection.values](std::size_t number) {
        return Form{values[number], values[number + 4], values[number + 12]};
    };
    const auto slope = [&](std::size_t number) { return std::hypot(row(number).per_x, row(number).per_y); };
    return {row(0), row(1), row(3), {slope(0) + slope(3), slope(1) + slope(3)}};
}

Frustum Frustum::around(const Bounds& area) noexcept {
    const Vec2 centre = area.low * 0.5F + area.high * 0.5F;
    const Vec2 half = with_rounding(area.high * 0.5F - area.low * 0.5F, centre);
    return {
        {1 / half.x, 0, -centre.x / half.x}, {0, 1 / half.y, -centre.y / half.y}, {0, 0, 1}, {1 / half.x, 1 / half.y}};
}

std::optional<Bounds> Frustum::bounds() const noexcept {
    const double determinant = double{x.per_x} * y.per_y - double{x.per_y} * y.per_x;
    if (w.per_x != 0 || w.per_y != 0 || !(std::abs(determinant) > 1e-30)) {
        return std::nullopt;
    }
    const double centre_x = (double{x.per_y} * y.base - double{y.per_y} * x.base) / determinant;
    const double centre_y = (double{y.per_x} * x.base - double{x.per_x} * y.base) / determinant;
    const double half_x = (std::abs(x.per_y) + std::abs(y.per_y)) * std::abs(w.base / determinant);
    const double half_y = (std::abs(x.per_x) + std::abs(y.per_x)) * std::abs(w.base / determinant);
    if (!(std::abs(centre_x) + std::abs(centre_y) + half_x + half_y < 1e30)) {
        return std::nullopt;
    }
    const Vec2 centre{centre_x, centre_y};
    const Vec2 half = with_rounding({half_x, half_y}, centre);
    return Bounds{centre - half, centre + half};
}

} // namespace flipsheet
