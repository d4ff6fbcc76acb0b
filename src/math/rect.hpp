#pragma once

#include <flipsheet/math/geometry.hpp>

#include <algorithm>
#include <cstdint>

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

/// Each x by each x, and each y by each y.
constexpr Vec2 times(Vec2 a, Vec2 b) { return {a.x * b.x, a.y * b.y}; }

} // namespace flipsheet
