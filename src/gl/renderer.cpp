#include "gl/renderer_state.hpp"
#include "sprites/sprites.hpp"

#include <flipsheet/gl/renderer.hpp>

namespace flipsheet {
namespace {

void prepare_atlases(gl::Device& device, std::span<const Atlas> atlases) {
    device.need_context();
    for (const Atlas& atlas : atlases) {
        device.textures.request(atlas);
    }
    gl::StateGuard state(device.gl, device.options.restore_state);
    device.textures.commit(state);
    for (const Atlas& atlas : atlases) {
        if (const std::optional<Error>& failure = device.textures.request(atlas).failure) {
            throw Error(failure->code(), std::string("cannot upload an atlas: ") + failure->what());
        }
    }
}

} // namespace

Renderer::Renderer(const GlLoader& loader, const RendererOptions& options)
    : state_(std::make_unique<RendererState>(
          RendererState{std::make_shared<gl::Device>(loader, options), Diagnostics(options.on_misuse)})) {}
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
        options.target, [&](gl::Pass& pass) { state().scenes.draw(pass, sprites, view_projection, options, false); });
}

DrawStats Renderer::draw_through(const Sprites& sprites, const Camera& camera, const DrawOptions& options) {
    Mat4 matrix = camera.matrix();
    state().check(matrix);
    return state().in_pass(options.target, [&](gl::Pass& pass) {
        // The camera's z runs from -1 to 1, and is laid out here as the host's depth is.
        const gl::Framebuffer& framebuffer = pass.framebuffer();
        matrix.values[10] *=
            (framebuffer.reversed_depth ? -1.0F : 1.0F) * (framebuffer.depth_zero_to_one ? 0.5F : 1.0F);
        matrix.values[14] = framebuffer.depth_zero_to_one ? 0.5F : 0.0F;
        state().scenes.draw(pass, sprites, matrix, options, camera.whole_pixels);
    });
}

DrawStats Renderer::draw(const Atlas& atlas, std::span<const Instance> instances, const Mat4& view_projection,
                         const InstanceOptions& options) {
    state().check(view_projection);
    return state().in_pass(options.target, [&](gl::Pass& pass) {
        state().instances.draw(pass, atlas, HostInstances(instances), view_projection, options);
    });
}

DrawStats Renderer::draw_arrays(const Atlas& atlas, const InstanceArrays& arrays, const Mat4& view_projection,
                                const InstanceOptions& options) {
    state().check(view_projection);
    return state().in_pass(options.target, [&](gl::Pass& pass) {
        state().instances.draw(pass, atlas, HostInstances(arrays), view_projection, options);
    });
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

void Renderer::describe_framebuffer(const FramebufferDesc& desc) noexcept { state().device->stated = desc; }

void Renderer::prepare(const Atlas& atlas) { prepare_atlases(*state().device, {&atlas, 1}); }
void Renderer::prepare(const Sprites& sprites) { prepare_atlases(*state().device, sprites.store().sheets().atlases()); }

void Renderer::use_texture(const Atlas& atlas, const HostTexture& texture) {
    state().device->need_context();
    state().device->textures.use_host_texture(atlas, texture);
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
void Renderer::set_layer_material(int layer, MaterialId id) { state().device->materials.set_layer_material(layer, id); }

bool Renderer::set_uniform(MaterialId id, std::string_view name, std::span<const float> values) {
    gl::Material* material = state().device->materials.find(id);
    return state().check("set_uniform", material, name, material != nullptr && material->set_uniform(name, values));
}

bool Renderer::set_texture(MaterialId id, std::string_view name, unsigned texture, TextureSampling sampling) {
    gl::Material* material = state().device->materials.find(id);
    return !state().device->gl.lost &&
           state().check("set_texture", material, name,
                         material != nullptr && material->set_texture(name, texture, sampling));
}

bool Renderer::set_texture(MaterialId id, std::string_view name, const Image& image, TextureSampling sampling) {
    gl::Device& device = *state().device;
    gl::Material* material = device.materials.find(id);
    const bool fits = std::min(image.width, image.height) > 0 &&
                      std::max(image.width, image.height) <= device.textures.max_side() &&
                      image.pixels.size() == static_cast<std::size_t>(image.width) * image.height;
    if (material == nullptr || device.gl.lost || !fits) {
        return false;
    }
    gl::Object texture(device.gl, gl::Object::texture);
    const GLuint texture_name = texture.name();
    gl::StateGuard guard(device.gl, device.options.restore_state);
    guard.plain_unpacking();
    guard.bind_texture(0, GL_TEXTURE_2D, texture_name);
    device.gl.TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, image.width, image.height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                         image.pixels.data());
    guard.unbind_textures_and_framebuffers();
    return state().check("set_texture", material, name,
                         material->set_texture(name, texture_name, sampling, std::move(texture)));
}

void Renderer::context_lost() noexcept { state().device->gl.lost = true; }

} // namespace flipsheet
