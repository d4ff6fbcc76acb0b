#include "c/descriptions.hpp"

#include <bit>

namespace flipsheet::c {

Camera camera_of(const fls_camera* camera, const fls_scene& scene) {
    expect(given(camera, "camera")->width > 0 && camera->height > 0 && checked(camera->zoom) > 0,
           "the camera's width, height and zoom must be above 0");
    return {{camera->width, camera->height}, checked(camera->center), camera->zoom,
            checked(camera->rotation),       camera->whole_pixels,    scene.y_axis};
}

PixelCamera pixel_camera_of(const fls_pixel_camera* view, const fls_scene& scene) {
    constexpr int largest = 1 << 24;
    for (const fls_size size : {given(view, "view")->picture, view->window}) {
        expect(std::min(size.width, size.height) > 0 && std::max(size.width, size.height) <= largest,
               "the picture or the window of a pixel camera has a size that is out of range");
    }
    return {from_c(view->picture), from_c(view->window), checked(view->center), scene.y_axis};
}

} // namespace flipsheet::c

using namespace flipsheet;
using namespace flipsheet::c;

namespace {

fls_camera plain_camera(const Camera& camera) noexcept {
    return {camera.viewport.width, camera.viewport.height, to_c(camera.center),
            camera.zoom,           camera.rotation,        camera.whole_pixels};
}

} // namespace

fls_vec2 fls_scene_to_world(fls_scene* scene, const fls_camera* camera, fls_vec2 point) {
    return value_of(scene, __func__, [&](Scene&) { return to_c(camera_of(camera, *scene).to_world(checked(point))); });
}

fls_vec2 fls_scene_to_screen(fls_scene* scene, const fls_camera* camera, fls_vec2 point) {
    return value_of(scene, __func__, [&](Scene&) { return to_c(camera_of(camera, *scene).to_screen(checked(point))); });
}

fls_camera fls_scene_zoom_at(fls_scene* scene, const fls_camera* camera, fls_vec2 point, float factor) {
    return value_of(scene, __func__, [&](Scene&) {
        Camera zoomed = camera_of(camera, *scene);
        zoomed.zoom_at(checked(point), checked(factor));
        return plain_camera(zoomed);
    });
}

fls_matrix fls_scene_camera_matrix(fls_scene* scene, const fls_camera* camera) {
    return value_of(scene, __func__,
                    [&](Scene&) { return std::bit_cast<fls_matrix>(camera_of(camera, *scene).matrix().values); });
}

fls_pixel_layout fls_scene_pixel_layout(fls_scene* scene, const fls_pixel_camera* view) {
    return value_of(scene, __func__, [&](Scene&) {
        const PixelCamera own = pixel_camera_of(view, *scene);
        return fls_pixel_layout{to_c(own.target_size()), plain_camera(own.camera()), plain_camera(own.overlay_camera()),
                                to_c(own.area()), own.scale()};
    });
}

fls_pixel_camera fls_scene_pixel_follow(fls_scene* scene, const fls_pixel_camera* view, fls_vec2 position) {
    return value_of(scene, __func__, [&](Scene&) {
        PixelCamera own = pixel_camera_of(view, *scene);
        own.follow(checked(position));
        return fls_pixel_camera{view->picture, view->window, to_c(own.center)};
    });
}

fls_vec2 fls_scene_pixel_to_target(fls_scene* scene, const fls_pixel_camera* view, fls_vec2 point) {
    return value_of(scene, __func__,
                    [&](Scene&) { return to_c(pixel_camera_of(view, *scene).to_target(checked(point))); });
}

fls_vec2 fls_scene_pixel_to_world(fls_scene* scene, const fls_pixel_camera* view, fls_vec2 point) {
    return value_of(scene, __func__,
                    [&](Scene&) { return to_c(pixel_camera_of(view, *scene).to_world(checked(point))); });
}

fls_vec2 fls_scene_pixel_to_window(fls_scene* scene, const fls_pixel_camera* view, fls_vec2 point) {
    return value_of(scene, __func__,
                    [&](Scene&) { return to_c(pixel_camera_of(view, *scene).to_window(checked(point))); });
}
