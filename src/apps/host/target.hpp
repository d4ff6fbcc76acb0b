#pragma once

#include <flipsheet/atlas/image.hpp>

#include <array>

namespace flipsheet::host {

struct TargetDesc {
    Size size{};
    bool depth = false; ///< 24 bits, and 8 of stencil.
    bool srgb = false;
    int samples = 0; ///< For multisampling.
};

/// An offscreen framebuffer. Every call needs its context current, and `load_gl` done.
class Target {
public:
    /// Binds it. Throws `Error` if the driver cannot make it.
    explicit Target(const TargetDesc& desc);
    Target(const Target&) = delete;
    Target& operator=(const Target&) = delete;
    ~Target();

    [[nodiscard]] Size size() const noexcept { return desc_.size; }
    /// Makes it the framebuffer, and all of it the viewport.
    void bind() const;
    /// Binds it, and clears depth and stencil too.
    void clear(Color color = transparent) const;
    /// The values as they are stored, which the renderer leaves premultiplied. It stays bound.
    [[nodiscard]] Image read() const;

private:
    void release() noexcept;

    TargetDesc desc_;
    std::array<unsigned, 2> framebuffers_{};  ///< The one drawn to, and the one that its samples are resolved into.
    std::array<unsigned, 3> renderbuffers_{}; ///< Their colours, and the first one's depth.
};

/// The pixels of whatever is bound for reading, such as a window, from the top down.
Image read_pixels(Size size);

} // namespace flipsheet::host
