#pragma once

#include <flipsheet/math/geometry.hpp>

#include <algorithm>
#include <cstdint>
#include <span>

namespace flipsheet {

constexpr std::uint64_t area(int width, int height) { return static_cast<std::uint64_t>(width) * height; }

constexpr Rect grown(const Rect& rect, int by) {
    return {rect.x - by, rect.y - by, rect.width + 2 * by, rect.height + 2 * by};
}

constexpr Rect rect_between(int left, int top, int right, int bottom) {
    return {left, top, right - left, bottom - top};
}

constexpr Rect intersection(const Rect& a, const Rect& b) {
    return rect_between(std::max(a.x, b.x), std::max(a.y, b.y), std::min(a.x + a.width, b.x + b.width),
                        std::min(a.y + a.height, b.y + b.height));
}

constexpr Rect bounding_rect(const Rect& a, const Rect& b) {
    return rect_between(std::min(a.x, b.x), std::min(a.y, b.y), std::max(a.x + a.width, b.x + b.width),
                        std::max(a.y + a.height, b.y + b.height));
}

constexpr Bounds to_bounds(const Rect& rect) {
    return {{rect.x, rect.y}, Vec2{rect.x, rect.y} + Vec2{rect.width, rect.height}};
}

constexpr bool is_empty(const Bounds& bounds) {
    return !(bounds.low.x < bounds.high.x && bounds.low.y < bounds.high.y);
}

/// The least area that holds both.
constexpr Bounds around_both(const Bounds& a, const Bounds& b) noexcept {
    return {{std::min(a.low.x, b.low.x), std::min(a.low.y, b.low.y)},
            {std::max(a.high.x, b.high.x), std::max(a.high.y, b.high.y)}};
}

/// The least area that holds some points; an empty one at the origin if there are none.
constexpr Bounds around_all(std::span<const Vec2> points) noexcept {
    Bounds all = points.empty() ? Bounds{} : Bounds{points[0], points[0]};
    for (const Vec2 point : points) {
        all = around_both(all, {point, point});
    }
    return all;
}

/// It `is_empty` if they do not overlap.
constexpr Bounds overlap_of(const Bounds& a, const Bounds& b) noexcept {
    return {{std::max(a.low.x, b.low.x), std::max(a.low.y, b.low.y)},
            {std::min(a.high.x, b.high.x), std::min(a.high.y, b.high.y)}};
}

constexpr Bounds widened(const Bounds& area, Vec2 by) noexcept { return {area.low - by, area.high + by}; }
constexpr Bounds shifted(const Bounds& area, Vec2 by) noexcept { return {area.low + by, area.high + by}; }

constexpr bool encloses(const Bounds& outer, const Bounds& inner) noexcept {
    return outer.low.x <= inner.low.x && outer.low.y <= inner.low.y && inner.high.x <= outer.high.x &&
           inner.high.y <= outer.high.y;
}

/// Whether two areas overlap or touch.
constexpr bool meet(const Bounds& a, const Bounds& b) noexcept {
    return a.low.x <= b.high.x && b.low.x <= a.high.x && a.low.y <= b.high.y && b.low.y <= a.high.y;
}

/// Stands for an area without end.
inline constexpr Bounds whole_plane{{-1e30F, -1e30F}, {1e30F, 1e30F}};

/// Each x by each x, and each y by each y.
constexpr Vec2 times(Vec2 a, Vec2 b) { return {a.x * b.x, a.y * b.y}; }

} // namespace flipsheet
