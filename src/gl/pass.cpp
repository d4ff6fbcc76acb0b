#include "gl/pass.hpp"

#include "core/concat.hpp"
#include "gl/target_state.hpp"

#include <algorithm>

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

Mat4 with_y_scaled(Mat4 matrix, float factor) {
    for (std::size_t column = 0; column < 4; ++column) {
        matrix.values[column * 4 + 1] *= factor;
    }
    return matrix;
}

constexpr GLenum es_depth_bits = 0x0D56; // GL_DEPTH_BITS, which the header of the core profile lacks.

// From glClipControl, which is newer than the rest.
constexpr GLenum clip_depth_mode = 0x935D;
constexpr GLint zero_to_one = 0x935F;
constexpr GLenum clip_origin = 0x935C;

/// With fewer, sprites that are close would count as equal, so they are sorted instead.
constexpr GLint least_depth_bits = 24;

} // namespace

void Device::need_context() const {
    if (gl.lost) {
        throw Error(ErrorCode::gl, "the renderer's context is lost: call Renderer::recover");
    }
}

Pass::Pass(Device& device, DrawStats& stats, const Target* target)
    : device_(device), stats_(stats), state_(device.gl, device.options.restore_state) {
    const std::optional<bool> stated = device.stated.depth_zero_to_one;
    framebuffer_.depth_zero_to_one =
        stated ? *stated : device.gl.has_clip_control && device.gl.integer(clip_depth_mode) == zero_to_one;
    target != nullptr ? bind_target(*target) : ask_about_host_framebuffer();
}

void Pass::bind_target(const Target& target) {
    const TargetState& own = TargetState::of(target);
    if (own.device.get() != &device_) {
        return skip("the target belongs to another renderer"); // With no viewport, nothing is drawn.
    }
    state_.draw_into(own.framebuffer.name(), target.size());
    framebuffer_.viewport = target.size();
    framebuffer_.depth = framebuffer_.depth_is_cleared = own.depth.name() != 0;
    framebuffer_.texture = own.color.name();
    // Whatever the host has chosen for its own pictures, a target has its first row at the bottom.
    framebuffer_.flip_y = device_.gl.has_clip_control && device_.gl.integer(clip_origin) == GL_UPPER_LEFT;
}

void Pass::ask_about_host_framebuffer() {
    const Gl& gl = device_.gl;
    const FramebufferDesc& stated = device_.stated;
    const auto unless_stated = [](const auto& value, auto ask) { return value ? *value : ask(); };
    const auto is_window = [&gl] { return gl.integer(GL_DRAW_FRAMEBUFFER_BINDING) == 0; };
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
    framebuffer_.viewport = unless_stated(stated.viewport, [&] {
        std::array<GLint, 4> rectangle{};
        gl.GetIntegerv(GL_VIEWPORT, rectangle.data());
        return Size{rectangle[2], rectangle[3]};
    });
    const auto depth_bits = [&] {
        return gl.es ? gl.integer(es_depth_bits)
                     : ask(is_window() ? GL_DEPTH : GL_DEPTH_ATTACHMENT, GL_FRAMEBUFFER_ATTACHMENT_DEPTH_SIZE);
    };
    if (stated.depth == true) {
        device_.stated_depth_bits = unless_stated(device_.stated_depth_bits, depth_bits);
    }
    framebuffer_.depth =
        stated.depth != false && unless_stated(device_.stated_depth_bits, depth_bits) >= least_depth_bits;
    // A window often has a depth buffer that its program knows nothing of, and so never clears.
    framebuffer_.depth_is_cleared =
        stated.depth || (device_.options.restore_state && gl.IsEnabled(GL_DEPTH_TEST) != GL_FALSE);
    framebuffer_.multisampled = unless_stated(stated.multisampled, [&] { return gl.integer(GL_SAMPLE_BUFFERS) > 0; });
    framebuffer_.always_srgb = gl.es && unless_stated(stated.srgb, [&] {
                                   return ask(is_window() ? GL_BACK : GL_COLOR_ATTACHMENT0,
                                              GL_FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING) == GL_SRGB;
                               });
    framebuffer_.reversed_depth = stated.reversed_depth;
    framebuffer_.flip_y = stated.flip_y;
    const auto has_further_color_buffers = [&] {
        bool found = false;
        for (GLint i = is_window() ? 0 : gl.integer(GL_MAX_DRAW_BUFFERS); !found && --i > 0;) {
            found = gl.integer(GL_DRAW_BUFFER0 + i) != GL_NONE;
        }
        return found;
    };
    if (unless_stated(stated.several_color_buffers, has_further_color_buffers)) {
        state_.first_color_buffer_only();
    }
}

void Pass::commit_textures(std::size_t budget) {
    stats_.bytes_uploaded += device_.textures->commit(state_, budget);
    stats_.texture_bytes = device_.textures->bytes();
}

void Pass::draw(InstanceBuffers& buffers, Range range, std::span<const Binding> bindings, const Mat4& view_projection,
                const DrawState& draw_state) {
    const auto [width, height] = framebuffer_.viewport;
    if (bindings.empty() || width <= 0 || height <= 0) {
        return;
    }
    if (std::ranges::count(bindings, framebuffer_.texture, &Binding::name) > 0) {
        return skip("a target cannot be drawn into itself");
    }
    Shader& shader = draw_state.material != nullptr ? draw_state.material->shader() : device_.materials.plain_shader();
    const Program& program = shader.use(variant_for(buffers, bindings, draw_state), state_);
    if (!program.failure.empty()) {
        return skip(concat("the driver refused a shader: ", program.failure));
    }
    if (!std::exchange(has_drawn_, true)) {
        state_.plain_rasterisation();
    }
    set_blend_and_depth(draw_state);
    if (draw_state.material != nullptr) {
        draw_state.material->apply(program, state_);
    }
    std::array<std::array<float, 4>, max_units> units{};
    const auto unit_count =
        static_cast<GLuint>(variant::arrays_in(program.variant) + variant::plains_in(program.variant));
    for (GLuint unit = 0; unit < unit_count; ++unit) {
        // A unit that a general program does not read must still not hold what is being drawn into.
        const Binding binding = unit < bindings.size() || !bindings.back().is_array
                                    ? bindings[std::min<std::size_t>(unit, bindings.size() - 1)]
                                    : Binding{};
        state_.bind_texture(unit, binding.is_array ? GL_TEXTURE_2D_ARRAY : GL_TEXTURE_2D, binding.name);
        state_.bind_sampler(unit, device_.textures->sampler_for(binding));
        const Vec2 size{binding.page_size.width, binding.page_size.height};
        units[unit] = {size.x, size.y, static_cast<float>(binding.filter),
                       (binding.straight_alpha ? 1.F : 0.F) + (binding.sealed ? 2.F : 0.F) +
                           4 * static_cast<float>(binding.normal_offset)};
    }

    const Gl& gl = device_.gl;
    // Both uniforms flip, so the shader's pixels still run down the picture, and it rounds them the same way.
    const float up = framebuffer_.flip_y ? -1.F : 1.F;
    gl.UniformMatrix4fv(program.view_projection, 1, GL_FALSE, with_y_scaled(view_projection, up).values.data());
    gl.Uniform2f(program.pixels, static_cast<float>(width) / 2, up * static_cast<float>(height) / -2);
    gl.Uniform2f(program.quad_form, draw_state.y_axis == YAxis::up ? -1.F : 1.F,
                 buffers.narrow_quads.in_use() ? 1.F : 0.F);
    gl.Uniform4fv(program.depth, 1, depth_uniform(draw_state.depth).data());
    gl.Uniform4fv(program.units, static_cast<GLsizei>(bindings.size()), units[0].data());
    if (!draw_state.lights.empty()) {
        gl.Uniform4fv(program.lights, static_cast<GLsizei>(draw_state.lights.size()), draw_state.lights[0].data());
    }
    buffers.bind(gl, state_, range.first, program.variant);
    gl.DrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, static_cast<GLsizei>(range.end - range.first));
    ++stats_.draw_calls;
    stats_.sprites += range.end - range.first;
}

/// Cut-out layers take the nearer half of the depth range, whichever way the host lays that out.
std::array<float, 4> Pass::depth_uniform(const DepthUse& use) const noexcept {
    std::array<float, 4> values = use.from_key;
    if (use.source == variant::depth_range) {
        const float per_nearness =
            (framebuffer_.reversed_depth ? 1.0F : -1.0F) * (framebuffer_.depth_zero_to_one ? 0.5F : 1.0F);
        values[0] = (framebuffer_.depth_zero_to_one ? 0.5F : 0.0F) + values[0] * per_nearness;
        values[1] *= per_nearness;
    }
    return values;
}

void Pass::skip(std::string reason) {
    if (std::ranges::find(stats_.skipped, reason) == stats_.skipped.end()) {
        stats_.skipped.push_back(std::move(reason));
    }
}

Variant Pass::variant_for(const InstanceBuffers& buffers, std::span<const Binding> bindings,
                          const DrawState& draw_state) const {
    Variant switches = draw_state.switches | draw_state.depth.source;
    switches |= when(buffers.matrices.in_use(), variant::matrices);
    switches |= when(buffers.tints.in_use(), variant::tints);
    switches |= when(buffers.effects.in_use(), variant::effects);
    switches |= when(buffers.cuts.in_use(), variant::masks);
    switches |= when(buffers.vertices.in_use(), variant::meshes | variant::clamp);
    switches |= when(buffers.keys.in_use(), variant::keyed);
    switches |= when(draw_state.costly.outlines, variant::outlines | variant::clamp);
    switches |= when(draw_state.costly.palettes, variant::palettes | variant::clamp);
    switches |= when(draw_state.costly.additive, variant::additive);
    switches |= when(!draw_state.lights.empty(), variant::lights);
    switches |= when(draw_state.blend == Blend::cutout, variant::cutout);
    switches |= when(framebuffer_.always_srgb, variant::linearise);
    // A multisampled pixel is shaded at its centre, which can lie far outside the frame.
    switches |= when(framebuffer_.multisampled, variant::clamp);
    switches |= when(!framebuffer_.multisampled && device_.gl.subpixel_bits < 7, variant::coarse | variant::clamp);
    for (const Binding& binding : bindings) {
        switches |= binding.switches();
        switches += 1U << (binding.is_array ? variant::arrays_shift : variant::plains_shift);
    }
    return switches;
}

void Pass::set_blend_and_depth(const DrawState& draw_state) {
    const bool cutout = draw_state.blend == Blend::cutout;
    state_.enable(GL_BLEND, !cutout);
    if (!cutout) {
        state_.blend(factors(draw_state.blend));
    }
    state_.enable(GL_DEPTH_TEST, draw_state.depth.source != 0);
    if (draw_state.depth.source != 0) {
        const auto [nearer, as_near] =
            framebuffer_.reversed_depth ? std::pair(GL_GREATER, GL_GEQUAL) : std::pair(GL_LESS, GL_LEQUAL);
        state_.depth(draw_state.depth.top_first ? nearer : as_near, cutout);
    }
}

} // namespace flipsheet::gl
