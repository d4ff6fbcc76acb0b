#pragma once

#include <flipsheet/anim/time.hpp>
#include <flipsheet/math/geometry.hpp>

#include <vector>

namespace flipsheet {

/// A ribbon along the way that a sprite has come. The sprite's frame is stretched over it, with its left edge at the
/// sprite. Every number is within ±1,000,000.
struct Trail {
    static constexpr std::chrono::seconds max_life{60};
    static constexpr std::size_t max_values = 256; ///< In each of its lists.

    AnyTime life = std::chrono::milliseconds(250); ///< For how much of the sprite's own time a place stays on it.
    /// Values at even times from the sprite to the far end, joined by straight lines. Widths are in pixels before the
    /// sprite's scale, and there is at least one. Colours multiply the art.
    std::vector<float> widths{4, 0};
    std::vector<Color> colors{};
    /// The direction in the sprite's own pixels along which the width lies, such as that of a sword's blade. By
    /// default, the width lies square to the way.
    Vec2 across{};

    friend bool operator==(const Trail&, const Trail&) = default;
};

} // namespace flipsheet
