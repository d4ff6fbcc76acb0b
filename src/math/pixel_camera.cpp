#include <flipsheet/math/pixel_camera.hpp>

#include <algorithm>
#include <cmath>

namespace flipsheet {
namespace {

/// Where the target's top left corner goes in the window: on a whole pixel, with `center` nearest to the middle.
Vec2 target_corner(const PixelCamera& view) noexcept {
    const Rect area = view.area();
    const Vec2 middle = Vec2{area.x, area.y} + Vec2{(view.picture.width + 1) / 2, (view.picture.height + 1) / 2} *
                                                   static_cast<float>(view.scale());
    const Vec2 corner = middle - view.camera().to_screen(view.center) * static_cast<float>(view.scale());
    return {std::round(corner.x), std::round(corner.y)};
}

} // namespace

void PixelCamera::follow(Vec2 position) noexcept {
    constexpr float half = 0.5F + 1.0F / 128; // A tie goes right and down the screen, as in the vertex shader.
    center = {std::floor(position.x + half),
              y_axis == YAxis::down ? std::floor(position.y + half) : std::ceil(position.y - half)};
}

Camera PixelCamera::camera() const noexcept {
    return {.viewport = target_size(), .center = center, .whole_pixels = true, .y_axis = y_axis};
}

Camera PixelCamera::overlay_camera() const noexcept {
    const Rect shown = area();
    const auto zoom = static_cast<float>(scale());
    const int margin = y_axis == YAxis::down ? shown.y : window.height - shown.y - shown.height;
    const Vec2 to_middle = Vec2{window.width, window.height} * 0.5F - Vec2{shown.x, margin};
    return {.viewport = window, .center = {to_middle.x / zoom, to_middle.y / zoom}, .zoom = zoom, .y_axis = y_axis};
}

int PixelCamera::scale() const noexcept {
    return std::max(1,
                    std::min(window.width / std::max(picture.width, 1), window.height / std::max(picture.height, 1)));
}

Rect PixelCamera::area() const noexcept {
    const Size size{picture.width * scale(), picture.height * scale()};
    return {(window.width - size.width) / 2, (window.height - size.height) / 2, size.width, size.height};
}

Vec2 PixelCamera::to_target(Vec2 window_point) const noexcept {
    const Vec2 from_corner = window_point - target_corner(*this);
    return {from_corner.x / static_cast<float>(scale()), from_corner.y / static_cast<float>(scale())};
}

Vec2 PixelCamera::to_world(Vec2 window_point) const noexcept { return camera().to_world(to_target(window_point)); }

Vec2 PixelCamera::to_window(Vec2 world) const noexcept {
    return target_corner(*this) + camera().to_screen(world) * static_cast<float>(scale());
}

} // namespace flipsheet
