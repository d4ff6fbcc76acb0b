#pragma once

#include <flipsheet/math/camera.hpp>

namespace flipsheet {

/// A view for pixel art that is drawn small, and then shown at a whole scale in the middle of a window.
///
/// Draw the world with `camera()` into a `Target` of `target_size()`, and show that with `Renderer::present`. The world
/// is drawn on whole pixels of the target, and the rest of the camera's movement slides the picture in the window, so
/// scrolling is smooth.
struct FLIPSHEET_API PixelCamera {
    Size picture{}; ///< How much of the world shows, such as 320x180.
    Size window{};  ///< The viewport that it is presented in.
    Vec2 center{};  ///< The world point in the middle of the picture.
    YAxis y_axis = YAxis::down;

    /// Centres the view on the pixel at which a sprite with that position is drawn, so that the sprite holds still in
    /// the window at any speed. The world then scrolls by whole pixels of the picture.
    void follow(Vec2 position) noexcept;

    /// The size of the target to draw into: the picture, and a pixel more on each side for it to slide into.
    [[nodiscard]] Size target_size() const noexcept { return {picture.width + 2, picture.height + 2}; }
    /// The camera with which to draw the world into the target.
    [[nodiscard]] Camera camera() const noexcept;
    /// A camera for what is drawn on the window after `Renderer::present`, such as a HUD, and must not slide.
    /// Its world is the picture: the origin is that one's top left corner, or its bottom left if y is up.
    [[nodiscard]] Camera overlay_camera() const noexcept;
    /// The greatest whole number of window pixels for one of the picture's that fits, and at least 1.
    [[nodiscard]] int scale() const noexcept;
    /// Where the picture is in the window. The rest is border.
    [[nodiscard]] Rect area() const noexcept;

    /// Takes a point of the window, such as the cursor, to the target, where `camera()` applies.
    [[nodiscard]] Vec2 to_target(Vec2 window_point) const noexcept;
    /// The point of the world that is shown at a point of the window.
    [[nodiscard]] Vec2 to_world(Vec2 window_point) const noexcept;
    /// The point of the window at which a point of the world is shown.
    [[nodiscard]] Vec2 to_window(Vec2 world) const noexcept;
};

} // namespace flipsheet
