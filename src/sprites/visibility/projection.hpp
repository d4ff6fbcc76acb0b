#pragma once

#include "math/frustum.hpp"

#include <flipsheet/sprites/sprite.hpp>

namespace flipsheet {

/// A camera, as it applies to each layer: shifted by the layer's parallax, or left out for one that is fixed to the
/// screen.
class Projection {
public:
    Projection(const Mat4& view_projection, Size viewport, YAxis y_axis) noexcept;

    [[nodiscard]] Mat4 matrix_for(const Layer& layer) const noexcept;
    [[nodiscard]] Frustum frustum_for(const Layer& layer) const noexcept;
    /// How many pixels one unit of a layer takes. 1 under a perspective camera, which has no one such number.
    [[nodiscard]] float magnification_for(const Layer& layer) const noexcept;
    /// The point of a layer that is under a point of the screen, given the point of the world that is.
    [[nodiscard]] Vec2 point_in(const Layer& layer, Vec2 screen, Vec2 world) const noexcept;

private:
    [[nodiscard]] Vec2 shift_of(const Layer& layer) const noexcept;

    Mat4 matrix_;
    Frustum frustum_;
    Vec2 centre_{}; ///< The point of the world in the middle of the viewport.
    Size viewport_;
    YAxis y_axis_;
};

} // namespace flipsheet
