#include "gl/pass.hpp"

#include "core/concat.hpp"

#include <algorithm>
#include <bit>

namespace flipsheet::gl {
namespace {

/// For premultiplied colours. Light and shade leave the target's alpha alone.
StateGuard::BlendFactors factors(Blend blend) {
    switch (blend) {
    case Blend::additive: return {GL_ONE, GL_ONE, GL_ZERO, GL_ONE};
    case Blend::multiply: return {GL_DST_COLOR, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE};
    case Blend::screen: return {GL_ONE, GL_ONE_MINUS_SRC_COLOR, GL_ONE, GL_ONE_MINUS_SRC_ALPHA};
    case Blend::normal:
    case Blend::cutout: break;
    }
    return {GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA};
}

constexpr Variant when(bool condition, Variant switches) { return condition ? switches : 0; }

} // namespace

Framebuffer::Framebuffer(const Gl& gl) : multisampled(gl.integer(GL_SAMPLE_BUFFERS) > 0) {
    std::array<GLint, 4> rectangle{};
    gl.GetIntegerv(GL_VIEWPORT, rectangle.data());
    viewport = {rectangle[2], rectangle[3]};

    // Zero if nothing is attached, of which any other question would be an error.
    const auto ask = [&gl](GLenum attachment, GLenum question) {
        GLint answer = GL_NONE;
        gl.GetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, attachment, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE,
                                               &answer);
        if (answer != GL_NONE) {
            gl.GetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, attachment, question, &answer);
        }
        return answer;
    };
    const bool window = gl.integer(GL_DRAW_FRAMEBUFFER_BINDING) == 0;
    if (gl.es) {
        depth = gl.integer(GL_DEPTH_BITS) > 0;
        always_srgb = ask(window ? GL_BACK : GL_COLOR_ATTACHMENT0, GL_FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING) == GL_SRGB;
    } else {
        depth = ask(window ? GL_DEPTH : GL_DEPTH_ATTACHMENT, GL_FRAMEBUFFER_ATTACHMENT_DEPTH_SIZE) > 0;
    }
}

Pass::Pass(Device& device, DrawStats& stats)
    : device_(device), stats_(stats), framebuffer_(device.gl), state_(device.gl, device.options.restore_state) {}

void Pass::draw(InstanceBuffers& buffers, Range range, std::span<const Texture* const> textures,
                const Mat4& view_projection, const DrawState& draw_state) {
    const auto usable = std::ranges::find_if(textures, [](const Texture* texture) { return !texture->failure; });
    const auto [width, height] = framebuffer_.viewport;
    if (usable == textures.end() || width == 0 || height == 0) {
        return;
    }
    const Program& program = device_.programs.use(variant_for(buffers, textures, draw_state), state_);
    if (!program.failure.empty()) {
        skip(concat("the driver refused a shader: ", program.failure));
        return;
    }
    if (!std::exchange(has_drawn_, true)) {
        state_.plain_rasterisation();
    }
    set_blend_and_depth(draw_state);

    // Every unit that the shader names gets a texture: drivers complain of those that have none.
    const std::size_t units = std::bit_ceil(textures.size());
    std::array<std::array<float, 4>, max_units> sheets{};
    for (GLuint unit = 0; unit < units; ++unit) {
        const Texture& texture = unit < textures.size() && !textures[unit]->failure ? *textures[unit] : **usable;
        state_.bind_texture(unit, texture.name);
        state_.bind_sampler(unit, texture.sampler);
        const Vec2 size{texture.layout.size.width, texture.layout.size.height};
        sheets[unit] = {1 / size.x, 1 / size.y, static_cast<float>(texture.filter), texture.straight_alpha ? 1.F : 0.F};
    }

    const Gl& gl = device_.gl;
    gl.UniformMatrix4fv(program.view_projection, 1, GL_FALSE, view_projection.values.data());
    gl.Uniform2f(program.pixels, static_cast<float>(width) / 2, static_cast<float>(height) / -2);
    gl.Uniform1f(program.y_sign, draw_state.y_axis == YAxis::up ? -1.F : 1.F);
    gl.Uniform4fv(program.depth, 1, draw_state.depth.from_key.data());
    gl.Uniform4fv(program.sheets, static_cast<GLsizei>(units), sheets[0].data());

    buffers.bind(gl, state_, range.first);
    gl.DrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, static_cast<GLsizei>(range.end - range.first));
    ++stats_.draw_calls;
    stats_.sprites += range.end - range.first;
}

void Pass::skip(std::string reason) {
    if (std::ranges::find(stats_.skipped, reason) == stats_.skipped.end()) {
        stats_.skipped.push_back(std::move(reason));
    }
}

Variant Pass::variant_for(const InstanceBuffers& buffers, std::span<const Texture* const> textures,
                          const DrawState& draw_state) const {
    Variant switches = draw_state.depth.source;
    switches |= when(buffers.styles.in_use(), variant::styled);
    switches |= when(buffers.effects.in_use(), variant::effects);
    switches |= when(buffers.keys.in_use(), variant::keyed);
    switches |= when(buffers.windows.in_use(), variant::hook);
    switches |= when(draw_state.outlines, variant::outlines | variant::clamp);
    switches |= when(draw_state.blend == Blend::cutout, variant::cutout);
    switches |= when(draw_state.snap, variant::snap);
    switches |= when(framebuffer_.always_srgb, variant::linearise);
    // A multisampled pixel is shaded at its centre, which can lie far outside the frame.
    switches |= when(framebuffer_.multisampled, variant::clamp);
    for (const Texture* texture : textures) {
        switches |= when(!texture->layout.gutters, variant::clamp) |
                    when(texture->filter == Filter::smooth, variant::smoothed) |
                    when(texture->filter == Filter::mipmap, variant::mipmaps) |
                    when(texture->straight_alpha, variant::straight);
    }
    return switches | static_cast<Variant>(std::bit_width(textures.size() - 1)) << variant::units_shift;
}

void Pass::set_blend_and_depth(const DrawState& draw_state) {
    const bool cutout = draw_state.blend == Blend::cutout;
    state_.enable(GL_BLEND, !cutout);
    if (!cutout) {
        state_.blend(factors(draw_state.blend));
    }
    state_.enable(GL_DEPTH_TEST, draw_state.depth.source != 0);
    if (draw_state.depth.source != 0) {
        state_.depth(draw_state.depth.top_first ? GL_LESS : GL_LEQUAL, cutout);
    }
}

} // namespace flipsheet::gl
