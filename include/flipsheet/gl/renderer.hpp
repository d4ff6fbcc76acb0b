#pragma once

#include <flipsheet/sprites/sprite.hpp>

#include <concepts>
#include <cstddef>
#include <functional>
#include <limits>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace flipsheet {

/// Finds a GL function by name. It is made from `glfwGetProcAddress`, `eglGetProcAddress`, `SDL_GL_GetProcAddress`
/// or anything that is called as they are.
class GlLoader {
public:
    using Function = void (*)();

    template <std::invocable<const char*> Lookup>
    GlLoader(Lookup lookup) : find_([lookup](const char* name) { return reinterpret_cast<Function>(lookup(name)); }) {}

    [[nodiscard]] Function find(const char* name) const { return find_(name); }

private:
    std::function<Function(const char*)> find_;
};

struct RendererOptions {
    /// Whether each call puts back the GL state that it changed. That takes queries, which can stall on WebGL.
    bool restore_state = true;
};

struct DrawOptions {
    int first_layer = (std::numeric_limits<int>::min)();
    int last_layer = (std::numeric_limits<int>::max)(); ///< Inclusive.
    /// Give each camera that shows one scene its own number. The picture is the same, but a view remembers what
    /// it has culled, sorted and uploaded.
    int view = 0;
    bool snap = false; ///< Moves each corner to the nearest whole pixel of the viewport.
};

struct InstanceOptions {
    Blend blend = Blend::normal; ///< Instances ignore the depth buffer, cut-outs too.
    YAxis y_axis = YAxis::down;
    bool snap = false; ///< As in `DrawOptions`.
};

struct DrawStats {
    int draw_calls = 0;
    std::size_t sprites = 0;        ///< Those handed to GL, after culling; or lines.
    std::size_t bytes_uploaded = 0; ///< To buffers and textures.
    /// For each sheet that could not be drawn, the reason.
    std::vector<std::string> skipped{};
};

/// A `GL_TEXTURE_2D` that the host owns, of the size of the page that it stands for.
struct HostTexture {
    unsigned name = 0;      ///< Zero takes it away again.
    bool bottom_up = false; ///< Its first row is the bottom of the picture, as when GL has rendered to it.
};

/// Draws into the framebuffer that is bound, within the host's viewport, scissor and stencil test.
///
/// It needs OpenGL 3.3 or OpenGL ES 3.0. Every call, the destructor too, needs the context current with which it was
/// made. `draw` does not throw, and uploads whatever is new; what belonged to a scene or an atlas that is gone is freed
/// by a later `draw`.
class FLIPSHEET_API Renderer {
public:
    /// Throws `Error` if no context is current, or it is too old or lacks a function. `loader` is not kept.
    explicit Renderer(const GlLoader& loader, const RendererOptions& options = {});
    Renderer(Renderer&& other) noexcept;
    Renderer& operator=(Renderer&& other) noexcept;
    ~Renderer();

    DrawStats draw(const Sprites& sprites, const Mat4& view_projection, const DrawOptions& options = {});
    /// One draw call, from the first at the bottom to the last on top. Nothing is culled.
    DrawStats draw(const Atlas& atlas, std::span<const Instance> instances, const Mat4& view_projection,
                   const InstanceOptions& options = {});
    /// The same from the host's own arrays or structs, with no copy. It is the quicker of the two.
    DrawStats draw_arrays(const Atlas& atlas, const InstanceArrays& arrays, const Mat4& view_projection,
                          const InstanceOptions& options = {});
    /// Each is one pixel wide, and on top of everything.
    DrawStats draw(std::span<const Line> lines, const Mat4& view_projection);

    /// Uploads now what `draw` would upload later. Throws `Error` if the driver cannot take it.
    void prepare(const Atlas& atlas);
    void prepare(const Sprites& sprites);

    /// Draws `atlas`, its copies and those derived from it from the host's texture, which must outlive that use.
    /// Throws `Error` unless the atlas has exactly one page.
    void use_texture(const Atlas& atlas, const HostTexture& texture);

    /// Passes every sprite's colour through `vec4 hook(vec4 color, vec2 uv, vec4 custom)`, which `glsl` defines.
    /// `color` and the result are premultiplied, `uv` runs from 0 to 1 across the upright, untrimmed frame, and
    /// `custom` is the sprite's `Effects::custom`. An empty string removes the hook.
    /// Throws `Error` with the driver's log if it does not compile, and the previous hook stays.
    void set_fragment_hook(std::string_view glsl);

    /// Says that the context is gone. From now on no call touches GL, the destructor included: `draw` does nothing,
    /// and the calls that can throw do.
    void context_lost() noexcept;

private:
    std::unique_ptr<struct RendererState> state_;
};

} // namespace flipsheet
