#pragma once

#include "gl/functions.hpp"

#include <array>

namespace flipsheet::gl {

/// The only way in which the renderer changes a context's state. It reads each value before it first changes it,
/// passes on only real changes, and puts the host's values back when it goes.
///
/// Do not delete an object that it has bound: GL may reuse the name, and the guard would think it bound still.
class StateGuard {
public:
    /// Source and destination for colour, then for alpha.
    using BlendFactors = std::array<GLint, 4>;

    /// Without `restore` it reads nothing. It then unbinds what it has bound, and leaves all else as it set it.
    StateGuard(const Gl& gl, bool restore) noexcept : gl_(gl), restore_(restore) {}
    StateGuard(const StateGuard&) = delete;
    StateGuard& operator=(const StateGuard&) = delete;
    ~StateGuard();

    void enable(GLenum capability, bool on) { set({Kind::capability, capability}, {on ? 1 : 0}); }
    void use_program(GLuint name) { bind({Kind::program}, name); }
    void bind_vertex_array(GLuint name) { bind({Kind::vertex_array}, name); }
    void bind_array_buffer(GLuint name) { bind({Kind::buffer, GL_ARRAY_BUFFER}, name); }
    void bind_copy_source(GLuint name) { bind({Kind::buffer, GL_COPY_READ_BUFFER}, name); }
    void bind_sampler(GLuint unit, GLuint name) { bind({Kind::sampler, unit}, name); }
    /// Also makes the unit the active one.
    void bind_texture(GLuint unit, GLenum target, GLuint name);
    /// Unbinds every texture and framebuffer that it has bound, so that they can be deleted.
    void unbind_textures_and_framebuffers();

    // A host does not expect a draw to change these, so they are put back even without `restore`.
    void bind_read_framebuffer(GLuint name) {
        set({Kind::framebuffer, GL_READ_FRAMEBUFFER}, {static_cast<GLint>(name)}, true);
    }
    /// Draws into all of a framebuffer, with no scissor or stencil test.
    void draw_into(GLuint framebuffer, Size size);
    /// Draws to only the first colour buffer of the host's framebuffer.
    void first_color_buffer_only();

    void blend(const BlendFactors& factors);
    void depth(GLint function, bool write);
    /// Turns off whatever would drop, move or alter a sprite's pixels, apart from blending and the depth test.
    void plain_rasterisation();
    /// Makes uploads read tightly packed rows from the program's own memory.
    void plain_unpacking();
    /// The same for reading pixels back.
    void plain_packing();

private:
    enum class Kind : std::uint8_t {
        capability,
        program, ///< From here to `sampler`, they are bindings.
        vertex_array,
        buffer,
        active_unit,
        texture,
        texture_array,
        sampler,
        framebuffer,
        viewport,
        blend_factors,
        blend_equations,
        depth_function,
        depth_mask,
        color_mask,
        polygon_mode,
        pixel_store,
    };
    struct Setting {
        Kind kind;
        GLenum which = 0; ///< The capability, target, unit or parameter.
        friend bool operator==(Setting, Setting) = default;
    };
    using Value = std::array<GLint, 4>;
    struct Change {
        Setting setting;
        Value host;
        Value now;
        bool restore;
    };

    void bind(Setting setting, GLuint name) { set(setting, {static_cast<GLint>(name)}); }
    void activate(GLuint unit) { bind({Kind::active_unit}, GL_TEXTURE0 + unit); }
    void set(Setting setting, const Value& value, bool always_restore = false);
    Value read(Setting setting);
    void write(Setting setting, const Value& value);

    const Gl& gl_;
    bool restore_;
    std::size_t count_ = 0;
    std::array<GLenum, 16> draw_buffers_{}; ///< The host's, if they were changed.
    GLsizei draw_buffer_count_ = 0;
    std::array<Change, 96> changes_; ///< More than there are settings.
};

} // namespace flipsheet::gl
