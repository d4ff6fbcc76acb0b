#include "c/values.hpp"

using namespace flipsheet;
using namespace flipsheet::c;

namespace {

Target& target_of(fls_renderer& renderer, std::uint32_t number) {
    const auto found = renderer.targets.find(number);
    if (found == renderer.targets.end()) {
        throw Refusal{FLS_ERROR_STALE, "the renderer has no such target"};
    }
    return found->second;
}

Camera camera_of(const fls_camera& camera, YAxis y_axis) {
    expect(camera.width > 0 && camera.height > 0 && checked(camera.zoom) > 0,
           "the camera's width, height and zoom must be above 0");
    return {{camera.width, camera.height}, checked(camera.center), camera.zoom,
            checked(camera.rotation),      camera.whole_pixels,    y_axis};
}

Mat4 matrix_of(const float* values) noexcept {
    Mat4 matrix;
    std::copy_n(values, matrix.values.size(), matrix.values.begin());
    return matrix;
}

} // namespace

fls_renderer* fls_renderer_create(fls_gl_loader loader) { return create<fls_renderer>(__func__, loader); }

void fls_renderer_destroy(fls_renderer* renderer) { delete renderer; }

fls_result fls_renderer_result(const fls_renderer* renderer) { return status_of(renderer).result; }

const char* fls_renderer_error(const fls_renderer* renderer) { return status_of(renderer).message.c_str(); }

fls_draw_desc fls_default_draw_desc() { return {nullptr, {0, 0, {0, 0}, 1, 0, false}, INT32_MIN, INT32_MAX, 0, 0}; }

fls_result fls_renderer_draw(fls_renderer* renderer, const fls_scene* scene, const fls_draw_desc* desc,
                             fls_draw_stats* stats) {
    return attempt(renderer, __func__, [&](Renderer& own) {
        const fls_draw_desc& how = *given(desc, "desc");
        const Sprites& sprites = given(scene, "scene")->own.sprites();
        const DrawOptions options{.first_layer = how.first_layer,
                                  .last_layer = how.last_layer,
                                  .view = how.view,
                                  .target = how.target != 0 ? &target_of(*renderer, how.target) : nullptr};
        const DrawStats drawn = how.matrix != nullptr
                                    ? own.draw(sprites, matrix_of(how.matrix), options)
                                    : own.draw(sprites, camera_of(how.camera, scene->y_axis), options);
        if (stats != nullptr) {
            *stats = {drawn.sprites, drawn.bytes_uploaded, drawn.draw_calls};
        }
        if (!drawn.skipped.empty()) {
            throw Refusal{FLS_ERROR_GL, drawn.skipped.front()};
        }
    });
}

fls_vec2 fls_scene_to_world(fls_scene* scene, const fls_camera* camera, fls_vec2 point) {
    return value_or(fls_vec2{}, scene, __func__, [&](Scene&) {
        return to_c(camera_of(*given(camera, "camera"), scene->y_axis).to_world(checked(point)));
    });
}

fls_material_id fls_renderer_add_material(fls_renderer* renderer, int32_t layer, const char* glsl) {
    return value_or(fls_material_id{}, renderer, __func__, [&](Renderer& own) {
        const MaterialId id = own.add_material(given(glsl, "glsl"));
        own.set_layer_material(layer, id);
        return to_c<fls_material_id>(id);
    });
}

fls_result fls_renderer_set_uniform(fls_renderer* renderer, fls_material_id material, const char* name,
                                    const float* values, size_t count) {
    return attempt(renderer, __func__, [&](Renderer& own) {
        expect(own.set_uniform(from_c(material), given(name, "name"), {given(values, "values"), count}),
               "the material has no such uniform, or the count does not fit it");
    });
}

uint32_t fls_renderer_add_target(fls_renderer* renderer, int32_t width, int32_t height) {
    return value_or(0U, renderer, __func__, [&](Renderer& own) {
        renderer->targets.emplace(renderer->last_target + 1, Target(own, {width, height}));
        return ++renderer->last_target;
    });
}

fls_result fls_renderer_remove_target(fls_renderer* renderer, uint32_t target) {
    return attempt(renderer, __func__, [&](Renderer&) {
        target_of(*renderer, target);
        renderer->targets.erase(target);
    });
}

fls_result fls_renderer_clear_target(fls_renderer* renderer, uint32_t target, fls_color color) {
    return attempt(renderer, __func__, [&](Renderer&) { target_of(*renderer, target).clear(from_c(color)); });
}

fls_result fls_renderer_draw_target(fls_renderer* renderer, uint32_t target, int32_t blend, uint32_t into) {
    return attempt(renderer, __func__, [&](Renderer& own) {
        own.draw_target(target_of(*renderer, target),
                        {.blend = blend_of(blend), .target = into != 0 ? &target_of(*renderer, into) : nullptr});
    });
}

fls_result fls_renderer_read_target(fls_renderer* renderer, uint32_t target, fls_color* pixels, size_t count) {
    return attempt(renderer, __func__, [&](Renderer&) {
        const Image image = target_of(*renderer, target).read();
        expect(count == image.pixels.size(), "the count is not that of the target's pixels");
        std::memcpy(given(pixels, "pixels"), image.pixels.data(), count * sizeof(Color));
    });
}
