#include "sprites/visibility/projection.hpp"
#include "math/affine.hpp"
#include "math/rect.hpp"

namespace flipsheet {

Projection::Projection(const Mat4& view_projection, Size viewport, YAxis y_axis) noexcept
    : matrix_(view_projection), frustum_(Frustum::of(view_projection)), centre_(frustum_.centre().value_or(Vec2{})),
      viewport_(viewport), y_axis_(y_axis) {}

Vec2 Projection::shift_of(const Layer& layer) const noexcept {
    return {centre_.x * (1 - layer.parallax.x), centre_.y * (1 - layer.parallax.y)};
}

Mat4 Projection::matrix_for(const Layer& layer) const noexcept {
    if (layer.fixed_to_screen) {
        const Vec2 middle = Vec2{viewport_.width, viewport_.height} * 0.5F;
        return Camera{.viewport = viewport_, .center = middle, .y_axis = y_axis_}.matrix();
    }
    Mat4 matrix = matrix_;
    const Vec2 shift = shift_of(layer);
    for (std::size_t row = 0; row < 4; ++row) {
        matrix.values[12 + row] += matrix.values[row] * shift.x + matrix.values[4 + row] * shift.y;
    }
    return matrix;
}

Frustum Projection::frustum_for(const Layer& layer) const noexcept {
    // Where z moves a point on the screen, the plane z = 0 says nothing of a layer that has a z of its own.
    if (layer.z && !layer.fixed_to_screen &&
        (matrix_.values[8] != 0 || matrix_.values[9] != 0 || matrix_.values[11] != 0)) {
        return Frustum::everything();
    }
    return layer.fixed_to_screen || layer.parallax != Vec2{1, 1} ? Frustum::of(matrix_for(layer)) : frustum_;
}

float Projection::magnification_for(const Layer& layer) const noexcept {
    const auto& m = matrix_.values;
    if (layer.fixed_to_screen || m[3] != 0 || m[7] != 0) {
        return 1;
    }
    const Vec2 half = Vec2{viewport_.width, viewport_.height} * (0.5F / m[15]);
    return Mat2{times({m[0], m[1]}, half), times({m[4], m[5]}, half)}.longest_side();
}

Vec2 Projection::point_in(const Layer& layer, Vec2 screen, Vec2 world) const noexcept {
    if (layer.fixed_to_screen) {
        return {screen.x, y_axis_ == YAxis::up ? static_cast<float>(viewport_.height) - screen.y : screen.y};
    }
    return world - shift_of(layer);
}

} // namespace flipsheet
