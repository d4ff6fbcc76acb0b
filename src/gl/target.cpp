#include "atlas/atlas_data.hpp"
#include "core/concat.hpp"
#include "gl/renderer_state.hpp"
#include "gl/target_state.hpp"

namespace flipsheet {
namespace {

Atlas atlas_of_one_frame(Size size, Filter filter) {
    const Image page{.width = size.width, .height = size.height, .premultiplied = true};
    return Atlas({page}, {whole_frame(0, {0, 0, size.width, size.height})}).with_sampling({filter});
}

} // namespace

TargetState::~TargetState() {
    if (!device->mark->is_current()) {
        color.abandon();
        depth.abandon();
        framebuffer.abandon();
    }
    device->textures->use_host_texture(atlas, {});
    std::erase(device->targets, this);
}

void TargetState::make_objects() {
    using gl::Object;
    const gl::Gl& gl = device->gl;
    const Size size = atlas.frames().front().size;
    color = Object(gl, Object::texture);
    depth = has_depth ? Object(gl, Object::texture) : Object();
    framebuffer = Object(gl, Object::framebuffer);
    {
        gl::StateGuard guard(gl, true);
        guard.plain_unpacking();
        guard.draw_into(framebuffer.name(), size);
        const auto attach = [&](const Object& texture, GLenum attachment, GLint internal_format, GLenum format,
                                GLenum type) {
            guard.bind_texture(0, GL_TEXTURE_2D, texture.name());
            gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 0);
            gl.TexImage2D(GL_TEXTURE_2D, 0, internal_format, size.width, size.height, 0, format, type, nullptr);
            gl.FramebufferTexture2D(GL_DRAW_FRAMEBUFFER, attachment, GL_TEXTURE_2D, texture.name(), 0);
        };
        attach(color, GL_COLOR_ATTACHMENT0, GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE);
        if (has_depth) {
            attach(depth, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT);
        }
        if (gl.CheckFramebufferStatus(GL_DRAW_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
            throw Error(ErrorCode::gl, concat("the driver cannot make a target of ", size.width, "x", size.height));
        }
    }
    device->textures->use_host_texture(atlas, {color.name(), true});
    clear(transparent);
}

void TargetState::clear(Color fill) const {
    const gl::Gl& gl = device->gl;
    if (gl.lost) {
        return;
    }
    gl::StateGuard guard(gl, device->options.restore_state);
    guard.draw_into(framebuffer.name(), atlas.frames().front().size);
    guard.plain_rasterisation();
    const auto [r, g, b, a] = premultiplied(fill);
    const auto share = [](std::uint8_t level) { return static_cast<float>(level) / 255; };
    gl.ClearBufferfv(GL_COLOR, 0, std::array{share(r), share(g), share(b), share(a)}.data());
    if (has_depth) {
        constexpr float farthest = 1;
        guard.depth(GL_LESS, true);
        gl.ClearBufferfv(GL_DEPTH, 0, &farthest);
    }
}

Target::Target(Renderer& renderer, Size size, const TargetOptions& options) {
    const std::shared_ptr<gl::Device>& device = renderer.state().device;
    device->need_context();
    const int most = device->textures->max_side();
    if (std::min(size.width, size.height) <= 0 || std::max(size.width, size.height) > most) {
        throw Error(
            std::min(size.width, size.height) <= 0 ? ErrorCode::invalid_argument : ErrorCode::over_limit,
            concat("a target of ", size.width, "x", size.height, " is outside the limits of 1 to ", most, " a side"));
    }
    // NOLINTNEXTLINE(modernize-make-unique): that cannot initialise an aggregate on every compiler.
    state_.reset(new TargetState{device, atlas_of_one_frame(size, options.filter), options.depth});
    device->targets.push_back(state_.get());
    state_->make_objects();
}

Target::Target(Target&& other) noexcept = default;
Target& Target::operator=(Target&& other) noexcept = default;
Target::~Target() = default;

Size Target::size() const noexcept { return atlas().frames().front().size; }
const Atlas& Target::atlas() const noexcept { return TargetState::of(*this).atlas; }
unsigned Target::texture() const noexcept { return TargetState::of(*this).color.name(); }

// NOLINTNEXTLINE(readability-make-member-function-const): it changes the picture.
void Target::clear(Color color) { TargetState::of(*this).clear(color); }

Image Target::read() const {
    const TargetState& own = TargetState::of(*this);
    own.device->need_context();
    const auto [width, height] = size();
    Image image{width, height, std::vector<Color>(static_cast<std::size_t>(width) * height), true};
    gl::StateGuard guard(own.device->gl, own.device->options.restore_state);
    guard.bind_read_framebuffer(own.framebuffer.name());
    guard.plain_packing();
    own.device->gl.ReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, image.pixels.data());
    for (int y = 0; y < height / 2; ++y) {
        std::swap_ranges(&image.at(0, y), &image.at(0, y) + width, &image.at(0, height - 1 - y));
    }
    return image;
}

} // namespace flipsheet
