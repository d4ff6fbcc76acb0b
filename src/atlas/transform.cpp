#include "core/trig.hpp"

#include <flipsheet/atlas/transform.hpp>

#include <algorithm>
#include <utility>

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

/// The least and the greatest that the corners reach along an axis.
std::pair<float, float> extent(const Box& box, Vec2 axis) {
    const auto along = [&](std::size_t corner) {
        return box.corners[corner].x * axis.x + box.corners[corner].y * axis.y;
    };
    return std::minmax({along(0), along(1), along(2), along(3)});
}

bool has_separating_edge(const Box& box, const Box& other) {
    return std::ranges::any_of(std::array{box.corners[1], box.corners[3]}, [&](Vec2 corner) {
        const Vec2 axis = corner - box.corners[0];
        const auto [low, high] = extent(box, axis);
        const auto [other_low, other_high] = extent(other, axis);
        return !(low < other_high && other_low < high);
    });
}

} // namespace

Bounds Box::bounds() const noexcept {
    const auto [left, right] = extent(*this, {1, 0});
    const auto [top, bottom] = extent(*this, {0, 1});
    return {{left, top}, {right, bottom}};
}

bool Box::overlaps(const Box& other) const noexcept {
    return !has_separating_edge(*this, other) && !has_separating_edge(other, *this);
}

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
