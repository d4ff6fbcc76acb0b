#pragma once

#include "apps/check/compositor.hpp"
#include "apps/host/target.hpp"

#include <flipsheet/gl/renderer.hpp>
#include <flipsheet/scene/scene.hpp>

#include <optional>
#include <string>

namespace flipsheet::check {

/// A renderer and a framebuffer for one check, and the first fault that was found with them.
class Trial {
public:
    static constexpr Size size{64, 64};
    static constexpr Color background{60, 90, 120};

    explicit Trial(GlLoader given);

    /// Replaces the framebuffer, which is plain at first. It keeps its size.
    void use_framebuffer(host::TargetDesc desc);
    /// One unit of the world to a pixel, from the top left.
    [[nodiscard]] static Camera camera() noexcept;
    /// Clears the framebuffer, draws and reads back.
    Image shot(const Scene& scene);
    /// Draws the scene, and compares it with what was painted on the CPU, to within `tolerance` levels of 255.
    void expect(const Scene& scene, const Compositor& expected, int tolerance);
    void expect(const Image& drawn, const Image& expected, int tolerance);
    /// Does nothing if there is a fault already.
    void fail(std::string fault);

    [[nodiscard]] const std::string& fault() const noexcept { return fault_; }

    GlLoader loader;
    Renderer renderer;

private:
    std::optional<host::Target> framebuffer_;
    std::string fault_;
    int pictures_ = 0;
};

} // namespace flipsheet::check
