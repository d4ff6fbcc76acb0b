#include "c/renderer_calls.hpp"

using namespace flipsheet;
using namespace flipsheet::c;

namespace {

static_assert(sizeof(fls_effects) == sizeof(Effects) && offsetof(fls_effects, additive) == offsetof(Effects, additive));

/// 0 is the bound framebuffer.
const Target* destination(fls_renderer& renderer, std::uint32_t target) {
    return target != 0 ? &target_of(renderer, target) : nullptr;
}

PointLight point_light_of(const fls_point_light* light) {
    const fls_point_light all = complete(light, fls_init_point_light);
    return {from_c(all.position), all.radius, from_c(all.color), all.intensity, all.height};
}

DirectionalLight directional_light_of(const fls_directional_light* light) {
    const fls_directional_light all = complete(light, fls_init_directional_light);
    return {from_c(all.direction), from_c(all.color), all.intensity, all.elevation};
}

Lighting lighting_of(const fls_lighting_desc* desc) {
    const fls_lighting_desc all = complete(desc, fls_init_lighting_desc);
    return {from_c(all.ambient),
            convert_each(all.points, all.point_count, "points", point_light_of),
            convert_each(all.directional, all.directional_count, "directional", directional_light_of),
            {all.first_layer, all.last_layer}};
}

InstanceOptions instance_options_of(fls_renderer& renderer, const fls_instance_desc* desc) {
    const fls_instance_desc all = complete(desc, fls_init_instance_desc);
    return {blend_of(all.blend), all.y_up ? YAxis::up : YAxis::down, all.snap, destination(renderer, all.target),
            from_c(all.material)};
}

InstanceArrays instance_arrays_of(const fls_instance_arrays* arrays, std::size_t count) {
    const fls_instance_arrays all = complete(given(arrays, "arrays"), fls_init_instance_arrays);
    return {array_of<int>(all.frames, count),   array_of<Vec2>(all.positions, count),
            array_of<Vec2>(all.scales, count),  array_of<float>(all.rotations, count),
            array_of<bool>(all.flips_x, count), array_of<bool>(all.flips_y, count),
            array_of<Color>(all.tints, count),  array_of<Effects>(all.effects, count)};
}

/// Fails if a sheet could not be drawn. Any other mistake is a warning, since the rest has been drawn.
void finish_draw(const DrawStats& stats) {
    if (!stats.skipped.empty()) {
        throw Refusal{FLS_ERROR_GL, stats.skipped.front()};
    }
    forgive_misuse();
}

} // namespace

void fls_init_point_light(fls_point_light* desc, size_t size) {
    write_defaults(desc, size, [](fls_point_light& light) {
        const PointLight usual;
        light.radius = usual.radius;
        light.color = to_c(usual.color);
        light.intensity = usual.intensity;
        light.height = usual.height;
    });
}

void fls_init_directional_light(fls_directional_light* desc, size_t size) {
    write_defaults(desc, size, [](fls_directional_light& light) {
        const DirectionalLight usual;
        light.direction = to_c(usual.direction);
        light.color = to_c(usual.color);
        light.intensity = usual.intensity;
        light.elevation = usual.elevation;
    });
}

void fls_init_lighting_desc(fls_lighting_desc* desc, size_t size) {
    write_defaults(desc, size, [](fls_lighting_desc& lighting) {
        lighting.ambient = to_c(Lighting{}.ambient);
        lighting.first_layer = INT32_MIN;
        lighting.last_layer = INT32_MAX;
    });
}

void fls_init_draw_desc(fls_draw_desc* desc, size_t size) {
    write_defaults(desc, size, [](fls_draw_desc& draw) {
        draw.camera.zoom = 1;
        draw.first_layer = INT32_MIN;
        draw.last_layer = INT32_MAX;
    });
}

void fls_init_instance_arrays(fls_instance_arrays* desc, size_t size) { write_defaults(desc, size); }

void fls_init_instance_desc(fls_instance_desc* desc, size_t size) { write_defaults(desc, size); }

fls_result fls_renderer_draw(fls_renderer* renderer, const fls_scene* scene, const fls_draw_desc* desc,
                             fls_draw_stats* stats) {
    return attempt(renderer, __func__, [&](Renderer&) {
        const fls_draw_desc how = complete(given(desc, "desc"), fls_init_draw_desc);
        const Sprites& sprites = given(scene, "scene")->own.sprites();
        const Lighting lighting = lighting_of(how.lighting);
        const DrawOptions options{.first_layer = how.first_layer,
                                  .last_layer = how.last_layer,
                                  .view = how.view,
                                  .snap = how.snap,
                                  .target = destination(*renderer, how.target),
                                  .interpolation = optional_of(how.interpolation).value_or(1),
                                  .upload_budget = optional_of(how.upload_budget).value_or(SIZE_MAX),
                                  .upload_only = how.upload_only,
                                  .lighting = how.lighting != nullptr ? &lighting : nullptr};
        Renderer& own = current(*renderer);
        const DrawStats drawn = how.matrix != nullptr ? own.draw(sprites, Mat4::from_columns(how.matrix), options)
                                                      : own.draw(sprites, camera_of(&how.camera, *scene), options);
        renderer->texture_bytes = drawn.texture_bytes;
        if (stats != nullptr) {
            *stats = {drawn.sprites, drawn.bytes_uploaded, drawn.draw_calls};
        }
        finish_draw(drawn);
    });
}

fls_result fls_renderer_draw_arrays(fls_renderer* renderer, const fls_sheet* art, size_t count,
                                    const fls_instance_arrays* arrays, fls_matrix matrix,
                                    const fls_instance_desc* desc) {
    return attempt(renderer, __func__, [&](Renderer&) {
        finish_draw(current(*renderer).draw_arrays(art_of(art).sheet().atlas(), instance_arrays_of(arrays, count),
                                                   Mat4::from_columns(matrix.values),
                                                   instance_options_of(*renderer, desc)));
    });
}

fls_result fls_renderer_draw_lines(fls_renderer* renderer, const fls_line* lines, size_t count, fls_matrix matrix,
                                   uint32_t target) {
    return attempt(renderer, __func__, [&](Renderer&) {
        const auto all = span_of(same_bytes<const Line>(lines), count, "lines");
        finish_draw(current(*renderer).draw(all, Mat4::from_columns(matrix.values), destination(*renderer, target)));
    });
}

fls_result fls_renderer_draw_target(fls_renderer* renderer, uint32_t target, int32_t blend, uint32_t into) {
    return attempt(renderer, __func__, [&](Renderer&) {
        finish_draw(current(*renderer).draw_target(target_of(*renderer, target),
                                                   {.blend = blend_of(blend), .target = destination(*renderer, into)}));
    });
}

fls_result fls_renderer_draw_target_with(fls_renderer* renderer, uint32_t source, const fls_instance_desc* desc) {
    return attempt(renderer, __func__, [&](Renderer&) {
        finish_draw(current(*renderer).draw_target(target_of(*renderer, source), instance_options_of(*renderer, desc)));
    });
}

fls_result fls_renderer_present(fls_renderer* renderer, const fls_scene* scene, uint32_t source,
                                const fls_pixel_camera* view, fls_color border, const fls_instance_desc* desc) {
    return attempt(renderer, __func__, [&](Renderer&) {
        finish_draw(current(*renderer).present(target_of(*renderer, source),
                                               pixel_camera_of(view, *given(scene, "scene")), from_c(border),
                                               instance_options_of(*renderer, desc)));
    });
}
