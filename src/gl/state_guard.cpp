#include "gl/state_guard.hpp"
#include "core/assert.hpp"

#include <algorithm>

namespace flipsheet::gl {

namespace {

constexpr GLenum unpack_flip_y_webgl = 0x9240;
constexpr GLenum unpack_premultiply_alpha_webgl = 0x9241;

GLenum binding_of(GLenum target) {
    switch (target) {
    case GL_ARRAY_BUFFER: return GL_ARRAY_BUFFER_BINDING;
    case GL_PIXEL_UNPACK_BUFFER: return GL_PIXEL_UNPACK_BUFFER_BINDING;
    case GL_PIXEL_PACK_BUFFER: return GL_PIXEL_PACK_BUFFER_BINDING;
    case GL_READ_FRAMEBUFFER: return GL_READ_FRAMEBUFFER_BINDING;
    case GL_DRAW_FRAMEBUFFER: return GL_DRAW_FRAMEBUFFER_BINDING;
    default: return target; // GL_COPY_READ_BUFFER is its own.
    }
}

/// The program in use, or 0 if the host has deleted that. It then goes as soon as ours replaces it, and the driver may
/// give its name to one of ours.
GLint lasting_program(const Gl& gl) {
    const GLint program = gl.integer(GL_CURRENT_PROGRAM);
    GLint is_deleted = GL_FALSE;
    if (program != 0) {
        gl.GetProgramiv(program, GL_DELETE_STATUS, &is_deleted);
    }
    return is_deleted == GL_FALSE ? program : 0;
}

} // namespace

StateGuard::~StateGuard() {
    if (draw_buffer_count_ > 0) {
        gl_.DrawBuffers(draw_buffer_count_, draw_buffers_.data());
    }
    // Backwards, because putting a texture back changes the active unit, which was noted before any texture.
    for (std::size_t i = count_; i-- > 0;) {
        if (const Change& change = changes_[i]; change.restore && change.now != change.host) {
            write(change.setting, change.host);
        }
    }
}

void StateGuard::bind_texture(GLuint unit, GLenum target, GLuint name) {
    activate(unit);
    bind({target == GL_TEXTURE_2D ? Kind::texture : Kind::texture_array, unit}, name);
}

void StateGuard::unbind_textures_and_framebuffers() {
    for (const Change& change : std::span(changes_.data(), count_)) {
        if (const Kind kind = change.setting.kind; kind == Kind::texture || kind == Kind::texture_array) {
            bind(change.setting, 0);
        } else if (change.setting == Setting{Kind::framebuffer, GL_READ_FRAMEBUFFER}) {
            set(change.setting, change.host);
        }
    }
}

void StateGuard::draw_into(GLuint framebuffer, Size size) {
    set({Kind::framebuffer, GL_DRAW_FRAMEBUFFER}, {static_cast<GLint>(framebuffer)}, true);
    set({Kind::viewport}, {0, 0, size.width, size.height}, true);
    set({Kind::capability, GL_SCISSOR_TEST}, {0}, true);
    set({Kind::capability, GL_STENCIL_TEST}, {0}, true);
}

void StateGuard::first_color_buffer_only() {
    draw_buffer_count_ = std::min(gl_.integer(GL_MAX_DRAW_BUFFERS), static_cast<GLint>(draw_buffers_.size()));
    for (GLsizei i = 0; i < draw_buffer_count_; ++i) {
        draw_buffers_[i] = gl_.integer(GL_DRAW_BUFFER0 + i);
    }
    gl_.DrawBuffers(1, draw_buffers_.data());
}

void StateGuard::blend(const BlendFactors& factors) {
    set({Kind::blend_factors}, factors);
    set({Kind::blend_equations}, {GL_FUNC_ADD, GL_FUNC_ADD});
}

void StateGuard::depth(GLint function, bool write) {
    set({Kind::depth_function}, {function});
    set({Kind::depth_mask}, {write ? 1 : 0});
}

void StateGuard::plain_rasterisation() {
    for (const GLenum capability :
         {GL_CULL_FACE, GL_RASTERIZER_DISCARD, GL_SAMPLE_ALPHA_TO_COVERAGE, GL_POLYGON_OFFSET_FILL}) {
        enable(capability, false);
    }
    set({Kind::color_mask}, {1, 1, 1, 1});
    if (!gl_.es) {
        for (const GLenum capability : {GL_COLOR_LOGIC_OP, GL_FRAMEBUFFER_SRGB, GL_POLYGON_SMOOTH}) {
            enable(capability, false);
        }
        for (GLenum plane = GL_CLIP_DISTANCE0; plane <= GL_CLIP_DISTANCE7; ++plane) {
            enable(plane, false); // The shader writes none, which would leave the clipping undefined.
        }
        set({Kind::polygon_mode}, {GL_FILL, GL_FILL});
    }
}

void StateGuard::plain_unpacking() {
    // The other parameters apply only to compressed images, or to components larger than a byte.
    bind({Kind::buffer, GL_PIXEL_UNPACK_BUFFER}, 0);
    set({Kind::pixel_store, GL_UNPACK_ALIGNMENT}, {4});
    for (const GLenum parameter : {GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_ROWS, GL_UNPACK_SKIP_PIXELS,
                                   GL_UNPACK_SKIP_IMAGES, GL_UNPACK_IMAGE_HEIGHT}) {
        set({Kind::pixel_store, parameter}, {0});
    }
    if (gl_.web) {
        set({Kind::pixel_store, unpack_flip_y_webgl}, {0});
        set({Kind::pixel_store, unpack_premultiply_alpha_webgl}, {0});
    }
}

void StateGuard::plain_packing() {
    bind({Kind::buffer, GL_PIXEL_PACK_BUFFER}, 0);
    set({Kind::pixel_store, GL_PACK_ALIGNMENT}, {4});
    for (const GLenum parameter : {GL_PACK_ROW_LENGTH, GL_PACK_SKIP_ROWS, GL_PACK_SKIP_PIXELS}) {
        set({Kind::pixel_store, parameter}, {0});
    }
}

void StateGuard::set(Setting setting, const Value& value, bool always_restore) {
    const std::span known(changes_.data(), count_);
    const auto found = std::ranges::find(known, setting, &Change::setting);
    Change* change = found != known.end() ? &*found : nullptr;
    if (change == nullptr) {
        constexpr Value unknown{-1, -1, -1, -1};
        const Value host = restore_ || always_restore ? read(setting) : unknown;
        FLIPSHEET_ASSERT(count_ < changes_.size());
        change = &changes_[count_++];
        *change = {setting, host, host, restore_ || always_restore};
        if (!change->restore && setting.kind >= Kind::program && setting.kind <= Kind::sampler) {
            *change = {setting, {setting.kind == Kind::active_unit ? GL_TEXTURE0 : 0}, unknown, true};
        }
    }
    if (change->now != value) {
        change->now = value;
        write(setting, value);
    }
}

StateGuard::Value StateGuard::read(Setting setting) {
    const auto flags = [this](GLenum name) {
        std::array<GLboolean, 4> on{};
        gl_.GetBooleanv(name, on.data());
        return Value{on[0], on[1], on[2], on[3]};
    };
    switch (setting.kind) {
    case Kind::capability: return {gl_.IsEnabled(setting.which)};
    case Kind::program: return {lasting_program(gl_)};
    case Kind::vertex_array: return {gl_.integer(GL_VERTEX_ARRAY_BINDING)};
    case Kind::buffer:
    case Kind::framebuffer: return {gl_.integer(binding_of(setting.which))};
    case Kind::viewport: {
        Value rectangle{};
        gl_.GetIntegerv(GL_VIEWPORT, rectangle.data());
        return rectangle;
    }
    case Kind::texture_array: activate(setting.which); return {gl_.integer(GL_TEXTURE_BINDING_2D_ARRAY)};
    case Kind::active_unit: return {gl_.integer(GL_ACTIVE_TEXTURE)};
    case Kind::texture:
    case Kind::sampler:
        activate(setting.which);
        return {gl_.integer(setting.kind == Kind::texture ? GL_TEXTURE_BINDING_2D : GL_SAMPLER_BINDING)};
    case Kind::blend_factors:
        return {gl_.integer(GL_BLEND_SRC_RGB), gl_.integer(GL_BLEND_DST_RGB), gl_.integer(GL_BLEND_SRC_ALPHA),
                gl_.integer(GL_BLEND_DST_ALPHA)};
    case Kind::blend_equations: return {gl_.integer(GL_BLEND_EQUATION_RGB), gl_.integer(GL_BLEND_EQUATION_ALPHA)};
    case Kind::depth_function: return {gl_.integer(GL_DEPTH_FUNC)};
    case Kind::depth_mask: return flags(GL_DEPTH_WRITEMASK);
    case Kind::color_mask: return flags(GL_COLOR_WRITEMASK);
    case Kind::polygon_mode: {
        Value modes{}; // Front and back; a core profile may give only one.
        gl_.GetIntegerv(GL_POLYGON_MODE, modes.data());
        return {modes[0], modes[1] != 0 ? modes[1] : modes[0]};
    }
    case Kind::pixel_store: break;
    }
    return {gl_.integer(setting.which)};
}

void StateGuard::write(Setting setting, const Value& value) {
    const auto [a, b, c, d] = value;
    switch (setting.kind) {
    case Kind::capability: (a != 0 ? gl_.Enable : gl_.Disable)(setting.which); break;
    case Kind::program: gl_.UseProgram(a); break;
    case Kind::vertex_array: gl_.BindVertexArray(a); break;
    case Kind::buffer: gl_.BindBuffer(setting.which, a); break;
    case Kind::active_unit: gl_.ActiveTexture(a); break;
    case Kind::texture:
    case Kind::texture_array:
        activate(setting.which);
        gl_.BindTexture(setting.kind == Kind::texture ? GL_TEXTURE_2D : GL_TEXTURE_2D_ARRAY, a);
        break;
    case Kind::framebuffer: gl_.BindFramebuffer(setting.which, a); break;
    case Kind::viewport: gl_.Viewport(a, b, c, d); break;
    case Kind::sampler: gl_.BindSampler(setting.which, a); break;
    case Kind::blend_factors: gl_.BlendFuncSeparate(a, b, c, d); break;
    case Kind::blend_equations: gl_.BlendEquationSeparate(a, b); break;
    case Kind::depth_function: gl_.DepthFunc(a); break;
    case Kind::depth_mask: gl_.DepthMask(a != 0); break;
    case Kind::color_mask: gl_.ColorMask(a != 0, b != 0, c != 0, d != 0); break;
    case Kind::polygon_mode:
        gl_.PolygonMode(GL_FRONT_AND_BACK, a);
        if (b != a) { // Only a compatibility profile lets them differ.
            gl_.PolygonMode(GL_BACK, b);
        }
        break;
    case Kind::pixel_store: gl_.PixelStorei(setting.which, a); break;
    }
}

} // namespace flipsheet::gl
