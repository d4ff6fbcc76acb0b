#include "apps/host/target.hpp"

#include "core/concat.hpp"

#include <flipsheet/core/error.hpp>

#include <glad/gl.h>

#include <algorithm>

namespace flipsheet::host {
namespace {

void attach(GLuint renderbuffer, GLenum attachment, GLenum format, Size size, int samples) {
    glBindRenderbuffer(GL_RENDERBUFFER, renderbuffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, size.width, size.height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, renderbuffer);
}

} // namespace

Target::Target(const TargetDesc& desc) : desc_(desc) {
    glGenFramebuffers(2, framebuffers_.data());
    glGenRenderbuffers(3, renderbuffers_.data());
    const GLenum format = desc.srgb ? GL_SRGB8_ALPHA8 : GL_RGBA8;
    if (desc.samples > 0) {
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffers_[1]);
        attach(renderbuffers_[1], GL_COLOR_ATTACHMENT0, format, desc.size, 0);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffers_[0]);
    attach(renderbuffers_[0], GL_COLOR_ATTACHMENT0, format, desc.size, desc.samples);
    if (desc.depth) {
        attach(renderbuffers_[2], GL_DEPTH_STENCIL_ATTACHMENT, GL_DEPTH24_STENCIL8, desc.size, desc.samples);
    }
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        release();
        throw Error(ErrorCode::gl, concat("the driver cannot make a framebuffer of ", desc.size.width, "x",
                                          desc.size.height, " with ", desc.samples, " samples"));
    }
    bind();
}

Target::~Target() { release(); }

void Target::release() noexcept {
    glDeleteFramebuffers(2, framebuffers_.data());
    glDeleteRenderbuffers(3, renderbuffers_.data());
}

void Target::bind() const {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffers_[0]);
    glViewport(0, 0, desc_.size.width, desc_.size.height);
}

void Target::clear(Color color) const {
    bind();
    const auto unit = [](std::uint8_t channel) { return static_cast<float>(channel) / 255; };
    glClearColor(unit(color.r), unit(color.g), unit(color.b), unit(color.a));
    glClear(GL_COLOR_BUFFER_BIT | (desc_.depth ? GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT : 0));
}

Image Target::read() const {
    const auto [width, height] = desc_.size;
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffers_[0]);
    if (desc_.samples > 0) {
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffers_[1]);
        glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffers_[1]);
    }
    Image image = read_pixels(desc_.size);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffers_[0]);
    return image;
}

Image read_pixels(Size size) {
    Image image{size.width, size.height, {}, true};
    image.pixels.resize(static_cast<std::size_t>(size.width) * static_cast<std::size_t>(size.height));
    glReadPixels(0, 0, size.width, size.height, GL_RGBA, GL_UNSIGNED_BYTE, image.pixels.data());
    for (int y = 0; size.width > 0 && y < size.height / 2; ++y) {
        std::swap_ranges(&image.at(0, y), &image.at(0, y) + size.width, &image.at(0, size.height - 1 - y));
    }
    return image;
}

} // namespace flipsheet::host
