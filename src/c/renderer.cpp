#include "c/renderer_calls.hpp"

using namespace flipsheet;
using namespace flipsheet::c;

void fls_init_renderer_desc(fls_renderer_desc* desc, size_t size) {
    write_defaults(desc, size, [](fls_renderer_desc& options) { options.restore_state = true; });
}

void fls_init_framebuffer_desc(fls_framebuffer_desc* desc, size_t size) { write_defaults(desc, size); }

void fls_init_target_desc(fls_target_desc* desc, size_t size) { write_defaults(desc, size); }

fls_renderer* fls_renderer_create(fls_gl_loader loader) { return fls_renderer_create_with(loader, nullptr); }

fls_renderer* fls_renderer_create_with(fls_gl_loader loader, const fls_renderer_desc* desc) {
    fls_renderer* renderer = nullptr;
    attempt(__func__, [&] {
        const bool restores = complete(desc, fls_init_renderer_desc).restore_state;
        renderer = new fls_renderer{Renderer(given(loader, "loader"), {restores, note_misuse}), restores};
    });
    return renderer;
}

void fls_renderer_destroy(fls_renderer* renderer) { delete renderer; }

fls_result fls_renderer_result(const fls_renderer* renderer) {
    return renderer != nullptr ? renderer->status.result : fls_last_result();
}

const char* fls_renderer_error(const fls_renderer* renderer) {
    return renderer != nullptr ? renderer->status.error.c_str() : fls_last_error();
}

bool fls_renderer_is_current(fls_renderer* renderer) {
    return value_of(renderer, __func__, [&](Renderer& own) { return own.is_current(); });
}

fls_result fls_renderer_context_lost(fls_renderer* renderer) {
    return attempt(renderer, __func__, [&](Renderer& own) { own.context_lost(); });
}

fls_result fls_renderer_recover(fls_renderer* renderer, fls_gl_loader loader) {
    return attempt(renderer, __func__, [&](Renderer& own) { own.recover(given(loader, "loader")); });
}

fls_result fls_renderer_describe_framebuffer(fls_renderer* renderer, const fls_framebuffer_desc* desc) {
    return attempt(renderer, __func__, [&](Renderer& own) {
        const fls_framebuffer_desc all = complete(desc, fls_init_framebuffer_desc);
        own.describe_framebuffer({optional_of(all.viewport), optional_of(all.depth), optional_of(all.multisampled),
                                  optional_of(all.srgb), optional_of(all.several_color_buffers),
                                  optional_of(all.depth_zero_to_one), all.reversed_depth, all.flip_y});
    });
}

fls_result fls_renderer_prepare(fls_renderer* renderer, const fls_scene* scene) {
    return attempt(renderer, __func__,
                   [&](Renderer&) { current(*renderer).prepare(given(scene, "scene")->own.sprites()); });
}

fls_result fls_renderer_prepare_sheet(fls_renderer* renderer, const fls_sheet* art) {
    return attempt(renderer, __func__, [&](Renderer&) { current(*renderer).prepare(art_of(art).sheet().atlas()); });
}

bool fls_renderer_is_ready(fls_renderer* renderer, const fls_sheet* art) {
    return value_of(renderer, __func__, [&](Renderer& own) { return own.is_ready(art_of(art).sheet().atlas()); });
}

size_t fls_renderer_texture_bytes(fls_renderer* renderer) {
    return value_of(renderer, __func__, [&](Renderer&) { return renderer->texture_bytes; });
}

fls_result fls_renderer_use_texture(fls_renderer* renderer, const fls_sheet* art, uint32_t texture, bool bottom_up) {
    return attempt(renderer, __func__, [&](Renderer&) {
        current(*renderer).use_texture(art_of(art).sheet().atlas(), {texture, bottom_up});
    });
}

fls_material_id fls_renderer_add_material(fls_renderer* renderer, int32_t layer, const char* glsl) {
    return value_of(renderer, __func__, [&](Renderer& own) {
        const MaterialId id = current(*renderer).add_material(given(glsl, "glsl"));
        own.set_layer_material(layer, id);
        return to_c(id);
    });
}

fls_material_id fls_renderer_compile_material(fls_renderer* renderer, const char* glsl) {
    return value_of(renderer, __func__,
                    [&](Renderer&) { return to_c(current(*renderer).add_material(given(glsl, "glsl"))); });
}

fls_result fls_renderer_set_layer_material(fls_renderer* renderer, int32_t layer, fls_material_id material) {
    return attempt(renderer, __func__, [&](Renderer& own) { own.set_layer_material(layer, from_c(material)); });
}

fls_result fls_renderer_remove_material(fls_renderer* renderer, fls_material_id material) {
    return attempt(renderer, __func__, [&](Renderer&) { current(*renderer).remove_material(from_c(material)); });
}

fls_result fls_renderer_set_fragment_hook(fls_renderer* renderer, const char* glsl) {
    return attempt(renderer, __func__, [&](Renderer&) { current(*renderer).set_fragment_hook(given(glsl, "glsl")); });
}

fls_result fls_renderer_set_uniform(fls_renderer* renderer, fls_material_id material, const char* name,
                                    const float* values, size_t count) {
    return attempt(renderer, __func__, [&](Renderer& own) {
        expect(own.set_uniform(from_c(material), given(name, "name"), span_of(values, count, "values")),
               "the material has no such uniform, or the count does not fit it");
    });
}

fls_result fls_renderer_set_texture(fls_renderer* renderer, fls_material_id material, const char* name,
                                    uint32_t texture, bool linear, bool repeat) {
    return attempt(renderer, __func__, [&](Renderer&) {
        expect(current(*renderer).set_texture(from_c(material), given(name, "name"), texture, {linear, repeat}),
               "the material has no such uniform");
    });
}

fls_result fls_renderer_set_image(fls_renderer* renderer, fls_material_id material, const char* name, fls_image image,
                                  bool linear, bool repeat) {
    return attempt(renderer, __func__, [&](Renderer&) {
        expect(current(*renderer).set_texture(from_c(material), given(name, "name"), image_of(image), {linear, repeat}),
               "the material has no such uniform, or the driver cannot take the image");
    });
}

uint32_t fls_renderer_add_target(fls_renderer* renderer, int32_t width, int32_t height) {
    return fls_renderer_add_target_with(renderer, {width, height}, nullptr);
}

uint32_t fls_renderer_add_target_with(fls_renderer* renderer, fls_size size, const fls_target_desc* desc) {
    return value_of(renderer, __func__, [&](Renderer&) {
        const fls_target_desc how = complete(desc, fls_init_target_desc);
        renderer->targets.emplace(renderer->last_target + 1,
                                  Target(current(*renderer), from_c(size), {filter_of(how.filter), how.depth}));
        return ++renderer->last_target;
    });
}

fls_result fls_renderer_remove_target(fls_renderer* renderer, uint32_t target) {
    return attempt(renderer, __func__, [&](Renderer&) {
        target_of(*renderer, target);
        renderer->targets.erase(target);
    });
}

fls_size fls_renderer_target_size(fls_renderer* renderer, uint32_t target) {
    return value_of(renderer, __func__, [&](Renderer&) { return to_c(target_of(*renderer, target).size()); });
}

uint32_t fls_renderer_target_texture(fls_renderer* renderer, uint32_t target) {
    return value_of(renderer, __func__, [&](Renderer&) { return target_of(*renderer, target).texture(); });
}

fls_sheet* fls_renderer_target_sheet(fls_renderer* renderer, uint32_t target) {
    return value_of(renderer, __func__,
                    [&](Renderer&) { return new fls_sheet{{Sheet(target_of(*renderer, target).atlas())}}; });
}

fls_result fls_renderer_clear_target(fls_renderer* renderer, uint32_t target, fls_color color) {
    return attempt(renderer, __func__, [&](Renderer&) {
        current(*renderer);
        target_of(*renderer, target).clear(from_c(color));
    });
}

fls_result fls_renderer_read_target(fls_renderer* renderer, uint32_t target, fls_color* pixels, size_t count) {
    return attempt(renderer, __func__, [&](Renderer&) {
        current(*renderer);
        const Image image = target_of(*renderer, target).read();
        expect(count == image.pixels.size(), "the count is not that of the target's pixels");
        std::memcpy(given(pixels, "pixels"), image.pixels.data(), count * sizeof(Color));
    });
}
