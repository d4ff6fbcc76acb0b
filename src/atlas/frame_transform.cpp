#include "math/trig.hpp"

#include <flipsheet/atlas/transform.hpp>

namespace flipsheet {
namespace {

Vec2 signed_scale(const Transform& transform, YAxis y_axis) {
    return {transform.flip_x ? -transform.scale.x : transform.scale.x,
            transform.flip_y != (y_axis == YAxis::up) ? -transform.scale.y : transform.scale.y};
}

Vec2 rotated(Vec2 v, float radians) {
    const SinCos turn = sin_cos(radians);
    return {v.x * turn.cos - v.y * turn.sin, v.x * turn.sin + v.y * turn.cos};
}

} // namespace

Vec2 to_world(const Frame& frame, const Transform& transform, Vec2 point, YAxis y_axis) noexcept {
    const Vec2 scale = signed_scale(transform, y_axis);
    const Vec2 local = point - frame.pivot;
    return transform.position + rotated({local.x * scale.x, local.y * scale.y}, transform.rotation);
}

Box box_to_world(const Frame& frame, const Transform& transform, const Rect& rect, YAxis y_axis) noexcept {
    const auto corner = [&](int right, int down) {
        return to_world(frame, transform, Vec2{rect.x, rect.y} + Vec2{right, down}, y_axis);
    };
    return {{corner(0, 0), corner(rect.width, 0), corner(rect.width, rect.height), corner(0, rect.height)}};
}

Vec2 to_frame(const Frame& frame, const Transform& transform, Vec2 world, YAxis y_axis) noexcept {
    const Vec2 scale = signed_scale(transform, y_axis);
    const Vec2 local = rotated(world - transform.position, -transform.rotation);
    return Vec2{local.x / scale.x, local.y / scale.y} + frame.pivot;
}

} // namespace flipsheet
