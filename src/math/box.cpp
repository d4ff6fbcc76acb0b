#include <flipsheet/math/transform.hpp>

#include <algorithm>
#include <utility>

namespace flipsheet {
namespace {

/// The least and the greatest that the corners reach along an axis.
std::pair<float, float> extent(const Box& box, Vec2 axis) {
    const auto along = [&](std::size_t corner) {
        return box.corners[corner].x * axis.x + box.corners[corner].y * axis.y;
    };
    return std::minmax({along(0), along(1), along(2), along(3)});
}

bool has_separating_edge(const Box& box, const Box& other) {
    return std::ranges::any_of(std::array{box.corners[1], box.corners[3]}, [&](Vec2 corner) {
        const Vec2 side = corner - box.corners[0];
        const Vec2 axis{-side.y, side.x};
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

} // namespace flipsheet
