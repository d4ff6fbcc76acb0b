#pragma once

#include <flipsheet/core/export.hpp>
#include <flipsheet/math/geometry.hpp>

#include <array>
#include <cstdint>

namespace flipsheet {

/// Which way y grows in the world. Art stands upright in both.
enum class YAxis : std::uint8_t { down, up };

/// Places a frame in the world: flipped, scaled, skewed, then rotated, all about its pivot.
struct Transform {
    Vec2 position{};
    Vec2 scale{1, 1};
    float rotation = 0; ///< Radians, from +x towards +y: clockwise on screen when y is down.
    bool flip_x = false;
    bool flip_y = false;
    float skew = 0; ///< Radians: a point h pixels above the pivot moves h × tan(`skew`) to the right, and at most 64 h.
    friend bool operator==(const Transform&, const Transform&) = default;
};

/// A rectangle in the world, which may be rotated or skewed.
struct FLIPSHEET_API Box {
    std::array<Vec2, 4> corners{}; ///< Where the art's top left, top right, bottom right and bottom left went.

    /// The smallest upright rectangle around the box.
    [[nodiscard]] Bounds bounds() const noexcept;
    /// Whether two boxes share any area. Boxes that only touch do not.
    [[nodiscard]] bool overlaps(const Box& other) const noexcept;
};

} // namespace flipsheet
