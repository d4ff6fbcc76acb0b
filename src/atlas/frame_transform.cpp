#include "math/affine.hpp"
#include "math/rect.hpp"

#include <flipsheet/atlas/transform.hpp>

namespace flipsheet {
namespace {

Affine affine_of(const Transform& transform, YAxis y_axis) {
    return {with_flips(matrix_of(transform, y_axis), transform, y_axis), transform.position};
}

} // namespace

Vec2 to_world(const Frame& frame, const Transform& transform, Vec2 point, YAxis y_axis) noexcept {
    return affine_of(transform, y_axis).apply(point - frame.pivot);
}

Box box_to_world(const Frame& frame, const Transform& transform, const Rect& rect, YAxis y_axis) noexcept {
    return affine_of(transform, y_axis).apply(shifted(to_bounds(rect), -frame.pivot));
}

Vec2 to_frame(const Frame& frame, const Transform& transform, Vec2 world, YAxis y_axis) noexcept {
    return affine_of(transform, y_axis).undo(world) + frame.pivot;
}

} // namespace flipsheet
