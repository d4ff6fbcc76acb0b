#include "gl/state_guard.hpp"
#include "core/assert.hpp"

#include <algorithm>

namespace flipsheet::gl {

StateGuard::~StateGuard() {
    // Backwards, because putting a texture back changes the active unit, which was noted before any texture.
    for (std::size_t i = count_; restore_ && i-- > 0;) {
        Change& change = changes_[i];
        if (change.now == change.host) {
            continue;
        }
        // A program that the host deleted while it was in use has gone, now that ours replaced it.
        if (change.setting.kind == Kind::program && gl_.IsProgram(change.host[0]) == GL_FALSE) {
            change.host = {};
        }
        write(change.setting, change.host);
    }
}

void StateGuard::bind_texture(GLuint unit, GLuint name) {
    activate(unit);
    bind({Kind::texture, unit}, name);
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
        set({Kind::polygon_mode}, {GL_FILL, GL_FILL});
    }
}

void StateGuard::plain_unpacking() {
    // The other parameters apply only to 3D or compressed images, or to components larger than a byte.
    bind({Kind::buffer, GL_PIXEL_UNPACK_BUFFER}, 0);
    set({Kind::pixel_store, GL_UNPACK_ALIGNMENT}, {4});
    for (const GLenum parameter : {GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_ROWS, GL_UNPACK_SKIP_PIXELS}) {
        set({Kind::pixel_store, parameter}, {0});
    }
}

void StateGuard::set(Setting setting, const Value& value) {
    const std::span known(changes_.data(), count_);
    const auto found = std::ranges::find(known, setting, &Change::setting);
    Change* change = found != known.end() ? &*found : nullptr;
    if (change == nullptr) {
        constexpr Value unknown{-1, -1, -1, -1};
        const Value host = restore_ ? read(setting) : unknown;
        FLIPSHEET_ASSERT(count_ < changes_.size());
        change = &changes_[count_++];
        *change = {setting, host, host};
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
    case Kind::program: return {gl_.integer(GL_CURRENT_PROGRAM)};
    case Kind::vertex_array: return {gl_.integer(GL_VERTEX_ARRAY_BINDING)};
    case Kind::buffer:
        return {
            gl_.integer(setting.which == GL_ARRAY_BUFFER ? GL_ARRAY_BUFFER_BINDING : GL_PIXEL_UNPACK_BUFFER_BINDING)};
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
        activate(setting.which);
        gl_.BindTexture(GL_TEXTURE_2D, a);
        break;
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
