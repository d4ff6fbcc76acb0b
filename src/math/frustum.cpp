#include "math/frustum.hpp"

namespace flipsheet {
namespace {

Vec2 with_rounding(Vec2 half_size, Vec2 centre) noexcept {
    const float rounding = 0.01F + (std::abs(centre.x) + std::abs(centre.y)) * 1e-6F;
    return half_size * 1.0001F + Vec2{rounding, rounding};
}

double determinant_of(const Frustum& view) noexcept {
    return double{view.x.per_x} * view.y.per_y - double{view.x.per_y} * view.y.per_x;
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

bool Frustum::sees(const Bounds& area) const noexcept {
    const Vec2 middle = area.low * 0.5F + area.high * 0.5F;
    const Vec2 half = area.high * 0.5F - area.low * 0.5F;
    const auto spread = [half](const Form& form) {
        return std::abs(form.per_x) * half.x + std::abs(form.per_y) * half.y;
    };
    const float most_w = w.at(middle) + spread(w);
    return std::abs(x.at(middle)) - spread(x) < most_w && std::abs(y.at(middle)) - spread(y) < most_w;
}

std::optional<Vec2> Frustum::centre() const noexcept {
    const double centre_x = (double{x.per_y} * y.base - double{y.per_y} * x.base) / determinant_of(*this);
    const double centre_y = (double{y.per_x} * x.base - double{x.per_x} * y.base) / determinant_of(*this);
    return std::abs(centre_x) + std::abs(centre_y) < 1e30 ? std::optional(Vec2{centre_x, centre_y}) : std::nullopt;
}

std::optional<Bounds> Frustum::bounds() const noexcept {
    const std::optional<Vec2> middle = centre();
    const double half_x = (std::abs(x.per_y) + std::abs(y.per_y)) * std::abs(w.base / determinant_of(*this));
    const double half_y = (std::abs(x.per_x) + std::abs(y.per_x)) * std::abs(w.base / determinant_of(*this));
    if (!middle || w.per_x != 0 || w.per_y != 0 || !(half_x + half_y < 1e30)) {
        return std::nullopt;
    }
    const Vec2 half = with_rounding({half_x, half_y}, *middle);
    return Bounds{*middle - half, *middle + half};
}

} // namespace flipsheet
