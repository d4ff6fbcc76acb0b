#include "math/affine.hpp"

namespace flipsheet {

Transform transform_with(const Mat2& matrix, const Transform& like, YAxis y_axis) noexcept {
    const auto size = [](Vec2 v) { return std::abs(v.x) + std::abs(v.y); };
    const Mat2 known = matrix_of(like, y_axis);
    const float error = size(matrix.x - known.x) + size(matrix.y - known.y);
    if (!(error > 1e-5F * (size(known.x) + size(known.y))) || !std::isfinite(error)) {
        return like;
    }
    // The rotation is that which takes the x axis where the matrix does.
    const Vec2 axis = like.scale.x < 0 ? -matrix.x : matrix.x;
    const SinCos before = sin_cos(like.rotation);
    Transform result = like;
    result.rotation += static_cast<float>(
        angle_of(axis.x * before.cos + axis.y * before.sin, axis.y * before.cos - axis.x * before.sin));
    const Mat2 unturned = matrix_of({.rotation = -result.rotation}, y_axis) * matrix;
    result.scale = {unturned.x.x, unturned.y.y};
    const float lean = unturned.y.x / unturned.y.y;
    result.skew = std::isfinite(lean) && std::abs(lean) > 1e-5F
                      ? static_cast<float>(angle_of(1, y_axis == YAxis::up ? lean : -lean))
                      : 0;
    return result;
}

} // namespace flipsheet
