#include "gl/renderer_state.hpp"
#include "gl/target_state.hpp"
#include "sprites/sprites.hpp"

#include <flipsheet/gl/renderer.hpp>

namespace flipsheet {
namespace {

void prepare_atlases(gl::Device& device, std::span<const Atlas> atlases) {
    device.need_context();
    device.textures->retry();
    for (const Atlas& atlas : atlases) {
        device.textures->request(atlas);
    }
    gl::StateGuard state(device.gl, device.options.restore_state);
    device.textures->commit(state);
    for (const Atlas& atlas : atlases) {
        if (const std::optional<Error>& failure = device.textures->request(atlas).failure) {
            throw Error(failure->code(), std::string("cannot upload an atlas: ") + failure->what());
        }
    }
}

bool give_texture(RendererState& state, MaterialId id, std::string_view name, GLuint texture, const Image& image,
                  TextureSampling sampling) {
    gl::Device& device = *state.device;
    if (device.gl.lost) {
        return false;
    }
    gl::Material* material = device.materials.find(id);
    gl::StateGuard guard(device.gl, device.options.restore_state);
    return state.check("set_texture", material, name,
                       material != nullptr && material->set_texture(guard, name, texture, image, sampling));
}

void draw_scene(RendererState& state, gl::Pass& pass, const Sprites& sprites, const Mat4& view_projection,
                const DrawOptions& options, bool whole_pivots) {
    if (options.lighting != nullptr && !gl::is_valid(*options.lighting)) {
        state.diagnostics.tell("draw", "a light has a number that is negative or not finite, and is left out");
    }
    const auto draw = [&] {
        state.scenes.upload(pass, sprites, view_projection, options);
        if (!options.upload_only) {
            state.scenes.draw(pass, sprites, view_projection, options, whole_pivots);
        }
    };
    sprites.draw_between(checked_share(state.diagnostics, "draw", options.interpolation), std::cref(draw));
}

} // namespace

Renderer::Renderer(const GlLoader& loader, const RendererOptions& options)
    : state_(std::make_unique<RendererState>(loader, options)) {}
Renderer::Renderer(Renderer&& other) noexcept = default;
Renderer& Renderer::operator=(Renderer&& other) noexcept = default;
Renderer::~Renderer() = default;

RendererState& Renderer::state() const noexcept {
    FLIPSHEET_ASSERT(state_ != nullptr && "this Renderer was moved from");
    return *state_;
}

DrawStats Renderer::draw(const Sprites& sprites, const Mat4& view_projection, const DrawOptions& options) {
    state().check(view_projection);
    return state().in_pass(
        options.target, [&](gl::Pass& pass) { draw_scene(state(), pass, sprites, view_projection, options, false); });
}

DrawStats Renderer::draw(const Sprites& sprites, const Camera& camera, const DrawOptions& options) {
    Mat4 matrix = camera.matrix();
    state().check(matrix);
    return state().in_pass(options.target, [&](gl::Pass& pass) {
        // The camera's z runs from -1 to 1, and is laid out here as the host's depth is.
        const gl::Framebuffer& framebuffer = pass.framebuffer();
        matrix.values[10] *=
            (framebuffer.reversed_depth ? -1.0F : 1.0F) * (framebuffer.depth_zero_to_one ? 0.5F : 1.0F);
        matrix.values[14] = framebuffer.depth_zero_to_one ? 0.5F : 0.0F;
        draw_scene(state(), pass, sprites, matrix, options, camera.whole_pixels);
    });
}

DrawStats Renderer::draw(const Atlas& atlas, std::span<const Instance> instances, const Mat4& view_projection,
                         const InstanceOptions& options) {
    state().check(view_projection);
    return state().in_pass(options.target, [&](gl::Pass& pass) {
        state().instances.draw(pass, atlas, instances, view_projection, options);
    });
}

DrawStats Renderer::draw_arrays(const Atlas& atlas, const InstanceArrays& arrays, const Mat4& view_projection,
                                const InstanceOptions& options) {
    state().check(view_projection);
    return state().in_pass(
        options.target, [&](gl::Pass& pass) { state().instances.draw(pass, atlas, arrays, view_projection, options); });
}

DrawStats Renderer::draw(std::span<const Line> lines, const Mat4& view_projection, const Target* target) {
    state().check(view_projection);
    return state().in_pass(target, [&](gl::Pass& pass) { state().instances.draw(pass, lines, view_projection); });
}

DrawStats Renderer::draw_target(const Target& source, const InstanceOptions& options) {
    return state().in_pass(options.target, [&](gl::Pass& pass) {
        const Vec2 size{pass.framebuffer().viewport.width, pass.framebuffer().viewport.height};
        state().instances.draw_stretched(pass, source.atlas(), {{}, size}, options);
    });
}

DrawStats Renderer::present(const Target& source, const PixelCamera& view, Color border,
                            const InstanceOptions& options) {
    return state().in_pass(options.target, [&](gl::Pass& pass) {
        const auto scale = static_cast<float>(view.scale());
        const Vec2 corner = view.to_target({}) * -scale;
        const Vec2 whole{std::round(corner.x), std::round(corner.y)};
        state().instances.draw_stretched(
            pass, source.atlas(), {whole, whole + Vec2{source.size().width, source.size().height} * scale}, options);
        state().instances.fill_around(pass, view.area(), border);
    });
}

void Renderer::describe_framebuffer(const FramebufferDesc& desc) noexcept {
    state().device->stated = desc;
    state().device->stated_depth_bits.reset();
}

void Renderer::prepare(const Atlas& atlas) {
    gl::Device& device = *state().device;
    prepare_atlases(device, {&atlas, 1});
    if (!device.materials.is_prepared()) {
        device.materials.prepare(device.textures->needs());
    }
}

void Renderer::prepare(const Sprites& sprites) {
    gl::Device& device = *state().device;
    prepare_atlases(device, sprites.store().sheets().atlases());
    device.materials.prepare(device.textures->needs());
}

bool Renderer::is_ready(const Atlas& atlas) const {
    return !state().device->gl.lost && state().device->textures->is_ready(atlas);
}

void Renderer::use_texture(const Atlas& atlas, const HostTexture& texture) {
    state().device->need_context();
    state().device->textures->use_host_texture(atlas, texture);
}

void Renderer::set_fragment_hook(std::string_view glsl) {
    state().device->need_context();
    state().device->materials.set_fragment_hook(glsl);
}

MaterialId Renderer::add_material(std::string_view glsl) {
    state().device->need_context();
    return state().device->materials.add(glsl);
}

void Renderer::remove_material(MaterialId id) { state().device->materials.remove(id); }
void Renderer::set_layer_material(int layer, MaterialId id) {
    if (id) {
        state().check("set_layer_material", state().device->materials.find(id), {}, true);
    }
    state().device->materials.set_layer_material(layer, id);
}

bool Renderer::set_uniform(MaterialId id, std::string_view name, std::span<const float> values) {
    gl::Material* material = state().device->materials.find(id);
    return state().check("set_uniform", material, name, material != nullptr && material->set_uniform(name, values));
}

bool Renderer::set_texture(MaterialId id, std::string_view name, unsigned texture, TextureSampling sampling) {
    return give_texture(state(), id, name, texture, {}, sampling);
}

bool Renderer::set_texture(MaterialId id, std::string_view name, const Image& image, TextureSampling sampling) {
    if (std::min(image.width, image.height) <= 0 ||
        std::max(image.width, image.height) > state().device->textures->max_side() ||
        image.pixels.size() != static_cast<std::size_t>(image.width) * image.height) {
        state().diagnostics.tell("set_texture", "the image is empty, lacks pixels, or is too large for the driver");
        return false;
    }
    return give_texture(state(), id, name, 0, image, sampling);
}

bool Renderer::is_current() const noexcept { return state().device->mark->is_current(); }

void Renderer::context_lost() noexcept { state().device->gl.lost = true; }

void Renderer::recover(const GlLoader& loader) try {
    gl::Device& device = *state().device;
    context_lost();
    const int life = device.gl.life + 1;
    device.gl = gl::Gl(loader);
    device.gl.life = life;
    device.mark = std::make_unique<gl::ContextMark>(device.gl, loader);
    device.stated_depth_bits.reset();
    device.textures = std::make_unique<gl::Textures>(device.gl);
    state().scenes = {};
    state().instances = {};
    std::map<GLuint, GLuint> new_names;
    for (TargetState* target : device.targets) {
        const GLuint old_name = target->color.name();
        target->make_objects();
        new_names[old_name] = target->color.name();
    }
    gl::StateGuard guard(device.gl, device.options.restore_state);
    device.materials.recover(guard, new_names);
} catch (...) {
    context_lost();
    throw;
}

} // namespace flipsheet
