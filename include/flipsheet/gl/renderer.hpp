#pragma once

#include <flipsheet/core/misuse.hpp>
#include <flipsheet/gl/lighting.hpp>
#include <flipsheet/gl/target.hpp>
#include <flipsheet/math/pixel_camera.hpp>
#include <flipsheet/sprites/sprite.hpp>

#include <concepts>
#include <cstddef>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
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

    /// Wraps anything that takes the name of a GL function and returns its address.
    template <std::invocable<const char*> Lookup>
    GlLoader(Lookup lookup) : find_([lookup](const char* name) { return reinterpret_cast<Function>(lookup(name)); }) {}

    /// The address of the GL function of that name, or null.
    [[nodiscard]] Function find(const char* name) const { return find_(name); }

private:
    std::function<Function(const char*)> find_;
};

struct RendererOptions {
    /// Whether each call puts back the GL state that it changed. That takes queries, which can stall on WebGL.
    /// Without it, a call still leaves none of the renderer's objects bound.
    bool restore_state = true;
    MisuseHandler on_misuse =
        FLIPSHEET_DEFAULT_MISUSE_HANDLER; ///< Is also told of all that is in `DrawStats::skipped`.
};

/// What a host can state about its framebuffer. A draw asks GL for whatever is not stated, which can stall on WebGL.
struct FramebufferDesc {
    std::optional<Size> viewport{};
    /// Whether it has a depth buffer, which the host clears. Cut-out layers are then ordered by that.
    std::optional<bool> depth{};
    std::optional<bool> multisampled{};
    std::optional<bool> srgb{};                  ///< Whether it encodes to sRGB. Only ES needs to know.
    std::optional<bool> several_color_buffers{}; ///< The renderer then turns all but the first off while it draws.
    std::optional<bool> depth_zero_to_one{};     ///< As after `glClipControl(..., GL_ZERO_TO_ONE)`.
    /// A greater depth is nearer, and the buffer is cleared to 0. GL cannot tell, so this must be stated.
    bool reversed_depth = false;
    /// Its first row is the top of the picture, as in a target texture of SDL's renderer, so everything is drawn upside
    /// down. GL cannot tell this either.
    bool flip_y = false;
};

struct DrawOptions {
    int first_layer = (std::numeric_limits<int>::min)();
    int last_layer = (std::numeric_limits<int>::max)(); ///< Inclusive.
    /// Give each camera that shows one scene its own number. The picture is the same, but a view remembers what
    /// it has culled, sorted and uploaded.
    int view = 0;
    bool snap = false;              ///< Moves each corner to the nearest whole pixel of the viewport.
    const Target* target = nullptr; ///< Draws into all of this, and not into the host's framebuffer.
    /// For a game with a fixed time step: how far each sprite is drawn from where it was a step ago, at 0, to where it
    /// is, at 1. That goes for its position, height, scale, rotation and skew. The scene does not change.
    float interpolation = 1;
    /// Once this draw has uploaded that many bytes of sheets, the rest wait for a later one, and their sprites are not
    /// drawn yet. Those in view go first. It stops only between bands of rows, which are about a megabyte each.
    std::size_t upload_budget = (std::numeric_limits<std::size_t>::max)();
    /// Uploads all that this draw needs, and draws nothing. A frame of several draws can so upload before its first.
    bool upload_only = false;
    const Lighting* lighting = nullptr; ///< Without it, all shows in its own colours.
};

struct InstanceOptions {
    Blend blend = Blend::normal; ///< Instances ignore the depth buffer, cut-outs too.
    YAxis y_axis = YAxis::down;
    bool snap = false;              ///< As in `DrawOptions`.
    const Target* target = nullptr; ///< As in `DrawOptions`.
    MaterialId material{};          ///< By default, the fragment hook.
};

struct DrawStats {
    int draw_calls = 0;
    std::size_t sprites = 0;        ///< Those handed to GL, after culling; or lines.
    std::size_t bytes_uploaded = 0; ///< To buffers and textures.
    /// For each sheet that could not be drawn, the reason.
    std::vector<std::string> skipped{};
    std::size_t texture_bytes = 0; ///< The video memory that holds all sheets after this draw, without mipmaps.
};

/// How a material samples one of its textures.
struct TextureSampling {
    bool linear = false; ///< Otherwise the nearest texel.
    bool repeat = false; ///< Otherwise coordinates are clamped.
};

/// A `GL_TEXTURE_2D` that the host owns, of the size of the page that it stands for.
struct HostTexture {
    unsigned name = 0;      ///< Zero takes it away again.
    bool bottom_up = false; ///< Its first row is the bottom of the picture, as when GL has rendered to it.
};

/// Draws into the framebuffer that is bound, within the host's viewport, scissor and stencil test.
///
/// It needs OpenGL 3.3 or OpenGL ES 3.0. Every call but the destructor needs the context current with which it was
/// made. `draw` does not throw, and uploads whatever is new; what belonged to a scene or an atlas that is gone is freed
/// by a later `draw`. One that was moved from can only be assigned to or destroyed.
class FLIPSHEET_API Renderer {
public:
    /// Makes a renderer for the GL context that is current. `loader` is not kept. Throws `Error` if no context is
    /// current, or it is too old or lacks a function.
    explicit Renderer(const GlLoader& loader, const RendererOptions& options = {});
    /// Takes over another renderer, with all that it has uploaded.
    Renderer(Renderer&& other) noexcept;
    /// Frees this renderer's GL objects, and takes over another's.
    Renderer& operator=(Renderer&& other) noexcept;
    /// Frees its GL objects if its context is current, and otherwise leaves them to that. So it may outlive its window.
    ~Renderer();

    /// Draws those of a scene's sprites that are in view, layer by layer. The matrix takes the world to clip space.
    DrawStats draw(const Sprites& sprites, const Mat4& view_projection, const DrawOptions& options = {});
    /// Draws those of a scene's sprites that a camera sees. With `whole_pixels`, each sprite's pivot is put on a whole
    /// pixel, so a sprite that the camera follows holds still whatever its pivot and the zoom.
    DrawStats draw(const Sprites& sprites, const Camera& camera, const DrawOptions& options = {});
    /// Draws frames of an atlas without a scene, in one draw call. The last instance is on top, and none is culled.
    DrawStats draw(const Atlas& atlas, std::span<const Instance> instances, const Mat4& view_projection,
                   const InstanceOptions& options = {});
    /// Draws frames of an atlas straight from the host's own arrays or structs, in one draw call. The last is on top,
    /// and none is culled. It is quicker than drawing a list of `Instance`s.
    DrawStats draw_arrays(const Atlas& atlas, const InstanceArrays& arrays, const Mat4& view_projection,
                          const InstanceOptions& options = {});
    /// Draws lines, such as those of `Scene::debug_lines`. Each is one pixel wide, and on top of everything.
    DrawStats draw(std::span<const Line> lines, const Mat4& view_projection, const Target* target = nullptr);

    /// Stretches a target over the whole viewport, as for multiplying lights over the world. `y_axis` is not used.
    DrawStats draw_target(const Target& source, const InstanceOptions& options = {});
    /// Shows a target that `view.camera()` has drawn into, at a whole scale, and fills the borders around it.
    DrawStats present(const Target& source, const PixelCamera& view, Color border = {},
                      const InstanceOptions& options = {});

    /// States facts about the host's framebuffer, so that a draw need not ask GL for them. They hold for every later
    /// draw into that framebuffer, until this is called again.
    void describe_framebuffer(const FramebufferDesc& desc) noexcept;

    /// Uploads an atlas now, so that its first draw need not. The first `prepare` also compiles shaders for every later
    /// draw. Throws `Error` if the driver cannot take the atlas.
    void prepare(const Atlas& atlas);
    /// Uploads a scene's sheets now, and compiles shaders, so that no later draw need do either. Each call also
    /// compiles the quickest shaders for what has been drawn since the last. Throws `Error` if the driver cannot take a
    /// sheet.
    void prepare(const Sprites& sprites);
    /// Whether all of an atlas has been uploaded, so that a draw shows it whatever its budget.
    [[nodiscard]] bool is_ready(const Atlas& atlas) const;

    /// Draws `atlas`, its copies and those derived from it from the host's texture, which must outlive that use.
    /// Throws `Error` unless the atlas has exactly one page.
    void use_texture(const Atlas& atlas, const HostTexture& texture);

    /// Passes every sprite's colour through `vec4 hook(vec4 color, vec2 uv, vec4 custom)`, which `glsl` defines.
    /// `color` and the result are premultiplied, `uv` runs from 0 to 1 across the upright, untrimmed frame, and
    /// `custom` is the sprite's `Effects::custom`. An empty string removes the hook.
    /// Throws `Error` with the driver's log if it does not compile, and the previous hook stays.
    void set_fragment_hook(std::string_view glsl);

    /// A *material* is a hook, written as for `set_fragment_hook`, with values of its own for the hook's uniforms.
    /// A hook can also read `vec2 fs_world_position`, and `vec2 fs_frame_size`, which is untrimmed and in texels.
    /// Throws `Error` with the driver's log, whose line numbers are those of `glsl`, if it does not compile,
    /// and for a sampler that is no `sampler2D`.
    MaterialId add_material(std::string_view glsl);
    /// Frees a material. Layers that had it go back to the fragment hook. A stale id is ignored.
    void remove_material(MaterialId id);
    /// Draws that layer, of any scene, with the material in place of the fragment hook. A null id undoes that.
    void set_layer_material(int layer, MaterialId id);

    /// Sets a uniform of `float`, `int` or `bool` type, or a vector, square matrix or array of those, for all later
    /// draws. Returns false, and changes nothing, if the hook uses no such uniform or the number of values does not fit
    /// it.
    bool set_uniform(MaterialId id, std::string_view name, std::span<const float> values);
    /// Sets a material's uniform of one number. Returns false if its hook uses no such uniform.
    bool set_uniform(MaterialId id, std::string_view name, float value) {
        return set_uniform(id, name, std::array{value});
    }
    /// Sets a material's uniform of two numbers. Returns false if its hook uses no such uniform.
    bool set_uniform(MaterialId id, std::string_view name, Vec2 value) {
        return set_uniform(id, name, std::array{value.x, value.y});
    }
    /// Sets a `sampler2D` uniform to a `GL_TEXTURE_2D`, such as `Target::texture`, which must outlive that use.
    /// A material can have eight. Returns false if the hook uses no such uniform.
    bool set_texture(MaterialId id, std::string_view name, unsigned texture, TextureSampling sampling = {});
    /// Sets a material's `sampler2D` uniform to a copy of an image, whose top row is at v = 0. Returns false if its
    /// hook uses no such uniform, or the driver cannot take the image.
    bool set_texture(MaterialId id, std::string_view name, const Image& image, TextureSampling sampling = {});

    /// Whether the context with which it was made is current, and not lost.
    [[nodiscard]] bool is_current() const noexcept;
    /// Says that the context is gone. From now on no call touches GL: `draw` does nothing, and the calls that can throw
    /// do.
    void context_lost() noexcept;
    /// Goes on in the context that is now current, after the last was lost. Hooks, materials with their uniforms and
    /// images, and targets, which are now clear, are as they were. Only the host's own textures are to be given again.
    /// Throws `Error` as the constructor does, and the context then counts as lost.
    void recover(const GlLoader& loader);

private:
    friend class Target;
    [[nodiscard]] struct RendererState& state() const noexcept;

    std::unique_ptr<RendererState> state_;
};

} // namespace flipsheet
