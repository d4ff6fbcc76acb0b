#include "gl/instance_drawer.hpp"
#include "gl/scene_drawer.hpp"
#include "sprites/sprites.hpp"

#include <flipsheet/gl/renderer.hpp>

namespace flipsheet {

struct RendererState {
    RendererState(const GlLoader& loader, const RendererOptions& options) : device(loader, options) {}

    /// Calls `work(pass)`, unless the context is gone.
    template <class Work> DrawStats in_pass(Work work) {
        DrawStats stats;
        if (!device.gl.lost) {
            scenes.prune();
            device.textures.prune();
            gl::Pass pass(device, stats);
            work(pass);
        }
        return stats;
    }

    void need_context() const {
        if (device.gl.lost) {
            throw Error(ErrorCode::gl, "the renderer's context is lost: make a new Renderer");
        }
    }

    void prepare(std::span<const Atlas> atlases) {
        need_context();
        device.textures.prune();
        gl::StateGuard state(device.gl, device.options.restore_state);
        std::size_t bytes = 0;
        for (const Atlas& atlas : atlases) {
            if (const auto& failure = device.textures.get(atlas, state, bytes).failure) {
                throw Error(failure->code(), std::string("cannot upload an atlas: ") + failure->what());
            }
        }
    }

    gl::Device device;
    gl::SceneDrawer scenes;
    gl::InstanceDrawer instances;
};

Renderer::Renderer(const GlLoader& loader, const RendererOptions& options)
    : state_(std::make_unique<RendererState>(loader, options)) {}

Renderer::Renderer(Renderer&& other) noexcept = default;
Renderer& Renderer::operator=(Renderer&& other) noexcept = default;
Renderer::~Renderer() = default;

DrawStats Renderer::draw(const Sprites& sprites, const Mat4& view_projection, const DrawOptions& options) {
    return state_->in_pass([&](gl::Pass& pass) { state_->scenes.draw(pass, sprites, view_projection, options); });
}

DrawStats Renderer::draw(const Atlas& atlas, std::span<const Instance> instances, const Mat4& view_projection,
                         const InstanceOptions& options) {
    return state_->in_pass([&](gl::Pass& pass) {
        state_->instances.draw(pass, atlas, HostInstances(instances), view_projection, options);
    });
}

DrawStats Renderer::draw_arrays(const Atlas& atlas, const InstanceArrays& arrays, const Mat4& view_projection,
                                const InstanceOptions& options) {
    return state_->in_pass(
        [&](gl::Pass& pass) { state_->instances.draw(pass, atlas, HostInstances(arrays), view_projection, options); });
}

DrawStats Renderer::draw(std::span<const Line> lines, const Mat4& view_projection) {
    return state_->in_pass([&](gl::Pass& pass) { state_->instances.draw(pass, lines, view_projection); });
}

void Renderer::prepare(const Atlas& atlas) { state_->prepare({&atlas, 1}); }
void Renderer::prepare(const Sprites& sprites) { state_->prepare(sprites.store().sheets().atlases()); }

void Renderer::use_texture(const Atlas& atlas, const HostTexture& texture) {
    state_->need_context();
    state_->device.textures.use_host_texture(atlas, texture);
}

void Renderer::set_fragment_hook(std::string_view glsl) {
    state_->need_context();
    state_->device.programs.set_hook(glsl);
}

void Renderer::context_lost() noexcept { state_->device.gl.lost = true; }

} // namespace flipsheet
