#pragma once

#include "gl/buffers.hpp"
#include "gl/programs.hpp"
#include "gl/textures.hpp"

namespace flipsheet::gl {

/// What a renderer keeps of its context, whatever it draws.
struct Device {
    Device(const GlLoader& loader, const RendererOptions& chosen)
        : options(chosen), gl(loader), textures(gl), programs(gl) {}

    RendererOptions options;
    Gl gl;
    Textures textures;
    Programs programs;
    std::unique_ptr<Staging> staging = std::make_unique<Staging>();
};

/// What the host has bound to draw into.
struct Framebuffer {
    explicit Framebuffer(const Gl& gl);

    Size viewport{};
    bool depth = false;
    bool multisampled = false;
    bool always_srgb = false; ///< It encodes what is written, and that cannot be turned off.
};

/// How a draw uses the depth buffer.
struct DepthUse {
    Variant source = 0; ///< `variant::world_z` or `variant::depth_range`; with neither, the buffer is ignored.
    /// As `fs_depth` in shaders/sprite.vert.
    std::array<float, 4> from_key{};
    bool top_first = false; ///< Of sprites at one depth, the first drawn wins.
};

struct DrawState {
    Blend blend = Blend::normal;
    DepthUse depth{};
    YAxis y_axis = YAxis::down;
    bool snap = false;
    bool outlines = false; ///< Whether any sprite may have one. Of all the effects, it alone is dear.
};

/// One call of `Renderer::draw`, from taking over the context to giving it back.
class Pass {
public:
    Pass(Device& device, DrawStats& stats);

    [[nodiscard]] const Framebuffer& framebuffer() const noexcept { return framebuffer_; }
    [[nodiscard]] Upload upload() noexcept { return {device_.gl, state_, *device_.staging, stats_.bytes_uploaded}; }
    [[nodiscard]] bool has_hook() const noexcept { return device_.programs.has_hook(); }
    [[nodiscard]] unsigned texture_version() const noexcept { return device_.textures.version(); }
    [[nodiscard]] const Textures& textures() const noexcept { return device_.textures; }
    const Texture& texture(const Atlas& atlas) { return device_.textures.get(atlas, state_, stats_.bytes_uploaded); }

    /// One draw call, with whatever `buffers` have in use. `textures` are by unit.
    void draw(InstanceBuffers& buffers, Range range, std::span<const Texture* const> textures,
              const Mat4& view_projection, const DrawState& draw_state);
    /// Metadata why something was not drawn, unless that has been said.
    void skip(std::string reason);

private:
    [[nodiscard]] Variant variant_for(const InstanceBuffers& buffers, std::span<const Texture* const> textures,
                                      const DrawState& draw_state) const;
    void set_blend_and_depth(const DrawState& draw_state);

    Device& device_;
    DrawStats& stats_;
    Framebuffer framebuffer_;
    StateGuard state_;
    bool has_drawn_ = false;
};

} // namespace flipsheet::gl
