#pragma once

#include <flipsheet/atlas/atlas.hpp>
#include <flipsheet/math/camera.hpp>
#include <flipsheet/math/transform.hpp>

namespace flipsheet {

/// Takes a point or a rectangle, in pixels from a frame's untrimmed top left, into the world.
/// The result is the same to the bit on every platform.
FLIPSHEET_API Vec2 to_world(const Frame& frame, const Transform& transform, Vec2 point,
                            YAxis y_axis = YAxis::down) noexcept;
FLIPSHEET_API Box box_to_world(const Frame& frame, const Transform& transform, const Rect& rect,
                               YAxis y_axis = YAxis::down) noexcept;
/// The inverse of `to_world`. Not finite at a scale of zero.
FLIPSHEET_API Vec2 to_frame(const Frame& frame, const Transform& transform, Vec2 world,
                            YAxis y_axis = YAxis::down) noexcept;

} // namespace flipsheet
