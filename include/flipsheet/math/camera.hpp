#pragma once

#include <flipsheet/math/transform.hpp>

namespace flipsheet {

/// A 2D view. Screen points are pixels from the top left of the viewport, y down, as a cursor's are.
struct FLIPSHEET_API Camera {
    Size viewport{};
    Vec2 center{};      ///< The world point in the middle of the viewport.
    float zoom = 1;     ///< Screen pixels for one of the world.
    float rotation = 0; ///< Radians, in the sense of a sprite's: one with the same rotation looks upright.
    /// Rounds the zoom down to a whole number, or to one over a whole number, and the pan to whole screen pixels.
    /// Given the camera itself, `Renderer::draw` then also puts each sprite's pivot on a whole pixel.
    bool whole_pixels = false;
    YAxis y_axis = YAxis::down;

    /// The view-projection for `Renderer::draw`. It shows z from -1 to 1, with 1 nearest.
    [[nodiscard]] Mat4 matrix() const noexcept;
    /// The point of the world that is shown at a point of the screen.
    [[nodiscard]] Vec2 to_world(Vec2 screen) const noexcept;
    /// The point of the screen at which a point of the world is shown.
    [[nodiscard]] Vec2 to_screen(Vec2 world) const noexcept;
    /// Multiplies the zoom, and pans so that what is under `screen` stays there.
    void zoom_at(Vec2 screen, float factor) noexcept;
};

} // namespace flipsheet
