#pragma once

#include <flipsheet/atlas/atlas.hpp>
#include <flipsheet/math/camera.hpp>
#include <flipsheet/math/transform.hpp>

namespace flipsheet {

/// Where a point of a frame, in pixels from its untrimmed top left, is in the world when the frame has that transform.
/// The result is the same to the bit on every platform.
FLIPSHEET_API Vec2 to_world(const Frame& frame, const Transform& transform, Vec2 point,
                            YAxis y_axis = YAxis::down) noexcept;
/// Where a rectangle of a frame, in pixels from its untrimmed top left, is in the world when the frame has that
/// transform. The result is the same to the bit on every platform.
FLIPSHEET_API Box box_to_world(const Frame& frame, const Transform& transform, const Rect& rect,
                               YAxis y_axis = YAxis::down) noexcept;
/// Where a point of the world is in a frame that has that transform, in pixels from the frame's untrimmed top left. It
/// is not finite at a scale of zero.
FLIPSHEET_API Vec2 to_frame(const Frame& frame, const Transform& transform, Vec2 world,
                            YAxis y_axis = YAxis::down) noexcept;

} // namespace flipsheet
