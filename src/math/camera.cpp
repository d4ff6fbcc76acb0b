#include "math/trig.hpp"

#include <flipsheet/math/camera.hpp>

#include <cmath>

namespace flipsheet {
namespace {

/// A camera as the map from the world to the screen.
struct ScreenMapping {
    double zoom;
    double y_sign;
    SinCos turn;
    double shift_x = 0;
    double shift_y = 0;

    explicit ScreenMapping(const Camera& camera)
        : zoom(camera.zoom), y_sign(camera.y_axis == YAxis::up ? -1 : 1), turn(sin_cos(camera.rotation)) {
        if (camera.whole_pixels) {
            constexpr double tolerance = 1e-6; // A third is not exact in a float.
            zoom = zoom >= 1 - tolerance ? std::floor(zoom + tolerance) : 1 / std::ceil(1 / zoom - tolerance);
        }
        // The centre is rounded as the renderer rounds a sprite, so one that the camera follows stays on its pixel.
        const auto rounded = [&camera](double value) {
            return camera.whole_pixels ? std::floor(value + 0.5 + 1.0 / 128) : value;
        };
        const double x = rounded(camera.viewport.width / 2.0) - rounded(screen_x(camera.center.x, camera.center.y));
        shift_y = rounded(camera.viewport.height / 2.0) - rounded(screen_y(camera.center.x, camera.center.y));
        shift_x = x;
    }

    [[nodiscard]] double screen_x(double x, double y) const { return zoom * (x * turn.cos + y * turn.sin) + shift_x; }
    [[nodiscard]] double screen_y(double x, double y) const {
        return y_sign * zoom * (y * turn.cos - x * turn.sin) + shift_y;
    }
};

} // namespace

Mat4 Camera::matrix() const noexcept {
    const ScreenMapping mapping(*this);
    const double across = 2.0 / viewport.width;
    const double down = -2.0 / viewport.height;
    Mat4 result;
    const auto set = [&](std::size_t place, double value) { result.values[place] = static_cast<float>(value); };
    set(0, across * mapping.zoom * mapping.turn.cos);
    set(4, across * mapping.zoom * mapping.turn.sin);
    set(12, across * mapping.shift_x - 1);
    set(1, down * mapping.y_sign * mapping.zoom * -mapping.turn.sin);
    set(5, down * mapping.y_sign * mapping.zoom * mapping.turn.cos);
    set(13, down * mapping.shift_y + 1);
    set(10, -1);
    return result;
}

Vec2 Camera::to_screen(Vec2 world) const noexcept {
    const ScreenMapping mapping(*this);
    return {mapping.screen_x(world.x, world.y), mapping.screen_y(world.x, world.y)};
}

Vec2 Camera::to_world(Vec2 screen) const noexcept {
    const ScreenMapping mapping(*this);
    const double x = (screen.x - mapping.shift_x) / mapping.zoom;
    const double y = (screen.y - mapping.shift_y) / mapping.zoom * mapping.y_sign;
    return {x * mapping.turn.cos - y * mapping.turn.sin, x * mapping.turn.sin + y * mapping.turn.cos};
}

void Camera::zoom_at(Vec2 screen, float factor) noexcept {
    const Vec2 before = to_world(screen);
    zoom *= factor;
    center = center + (before - to_world(screen));
}

} // namespace flipsheet
