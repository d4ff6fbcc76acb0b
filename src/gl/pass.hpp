#pragma once

#include "gl/buffers.hpp"
#include "gl/context_mark.hpp"
#include "gl/materials.hpp"
#include "gl/textures/textures.hpp"

namespace flipsheet {
struct TargetState;
} // namespace flipsheet

namespace flipsheet::gl {

/// What a renderer keeps of its context, whatever it draws. Its targets share it.
struct Device {
    Device(const GlLoader& loader, const RendererOptions& chosen)
        : options(chosen), gl(loader), mark(std::make_unique<ContextMark>(gl, loader)),
          textures(std::make_unique<Textures>(gl)), materials(gl) {}
    ~Device() { notice_loss(); }

    /// Before objects are destroyed: unless the context is current, they are left to it.
    void notice_loss() noexcept { gl.lost = !mark->is_current(); }

    /// Throws `Error` if the context is lost.
    void need_context() const;

    RendererOptions options;
    FramebufferDesc stated{};
    std::optional<GLint> stated_depth_bits{}; ///< Of a depth buffer that was stated. GL is asked only once.
    Gl gl;
    std::unique_ptr<ContextMark> mark; ///< Never null, like the next.
    std::unique_ptr<Textures> textures;
    Materials materials;
    WorkArray<std::byte> staging;
    std::vector<TargetState*> targets;
};

/// What a pass draws into.
struct Framebuffer {
    Size viewport{};
    bool depth = false;            ///< It has a depth buffer with enough bits to order a layer.
    bool depth_is_cleared = false; ///< The host is known to use that buffer.
    bool multisampled = false;
    bool always_srgb = false; ///< It encodes what is written, and that cannot be turned off.
    bool depth_zero_to_one = false;
    bool reversed_depth = false;
    bool flip_y = false;
    GLuint texture = 0; ///< That of a `Target`.
};

/// How a draw uses the depth buffer.
struct DepthUse {
    Variant source = 0; ///< `variant::world_z` or `variant::depth_range`; with neither, the buffer is ignored.
    /// As `fs_depth` in shaders/sprite.vert. For `depth_range`, it gives nearness from 0 to 1 until the pass converts
    /// it.
    std::array<float, 4> from_key{};
    bool top_first = false; ///< Of sprites at one depth, the first drawn wins.
};

struct DrawState {
    Blend blend = Blend::normal;
    DepthUse depth{};
    YAxis y_axis = YAxis::down;
    Variant switches = 0; ///< Any of `snap`, `whole_pivots`, `clamp` and `additive`.
    CostlyEffects costly{};
    const Material* material = nullptr;
    std::span<const std::array<float, 4>> lights{}; ///< As `fs_lights` in shaders/sprite.frag; none if it is not lit.
};

/// One call of `Renderer::draw`, from taking over the context to giving it back.
class Pass {
public:
    /// Draws into the host's framebuffer if `target` is null.
    Pass(Device& device, DrawStats& stats, const Target* target);

    [[nodiscard]] const Framebuffer& framebuffer() const noexcept { return framebuffer_; }
    [[nodiscard]] Upload upload() noexcept { return {device_.gl, state_, device_.staging, stats_.bytes_uploaded}; }
    [[nodiscard]] Materials& materials() const noexcept { return device_.materials; }
    [[nodiscard]] Textures& textures() const noexcept { return *device_.textures; }
    /// Makes the textures that were requested ready to draw.
    void commit_textures(std::size_t budget = std::numeric_limits<std::size_t>::max());

    /// One draw call, with whatever `buffers` have in use. `bindings` are by unit, with the arrays first.
    void draw(InstanceBuffers& buffers, Range range, std::span<const Binding> bindings, const Mat4& view_projection,
              const DrawState& draw_state);
    /// Notes why something was not drawn, unless that has been said.
    void skip(std::string reason);

private:
    void ask_about_host_framebuffer();
    void bind_target(const Target& target);
    [[nodiscard]] Variant variant_for(const InstanceBuffers& buffers, std::span<const Binding> bindings,
                                      const DrawState& draw_state) const;
    void set_blend_and_depth(const DrawState& draw_state);
    [[nodiscard]] std::array<float, 4> depth_uniform(const DepthUse& use) const noexcept;

    Device& device_;
    DrawStats& stats_;
    Framebuffer framebuffer_;
    StateGuard state_;
    bool has_drawn_ = false;
};

} // namespace flipsheet::gl
