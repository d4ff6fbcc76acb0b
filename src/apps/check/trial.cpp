#include "apps/check/trial.hpp"
#include "core/concat.hpp"

#include <glad/gl.h>

#include <algorithm>

namespace flipsheet::check {
namespace {

std::string text_of(Color color) { return concat("(", color.r, ", ", color.g, ", ", color.b, ", ", color.a, ")"); }

int distance(Color a, Color b) {
    return std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b), std::abs(a.a - b.a)});
}

} // namespace

Trial::Trial(GlLoader given) : loader(std::move(given)), renderer(loader) { use_framebuffer({}); }

void Trial::use_framebuffer(host::TargetDesc desc) {
    desc.size = size;
    framebuffer_.emplace(desc);
    (desc.depth ? glEnable : glDisable)(GL_DEPTH_TEST); // As a host does that uses its depth buffer.
}

Camera Trial::camera() noexcept {
    return {.viewport = {size.width, size.height}, .center = {size.width / 2, size.height / 2}};
}

Image Trial::shot(const Scene& scene) {
    framebuffer_->clear(background);
    for (const std::string& reason : renderer.draw(scene.sprites(), camera()).skipped) {
        fail(reason);
    }
    return framebuffer_->read();
}

void Trial::expect(const Scene& scene, const Compositor& expected, int tolerance) {
    const Image drawn = shot(scene);
    expect(drawn, expected.result(drawn), tolerance);
    if (expected.certainty() < 0.85) {
        fail("too few pixels could be worked out on the CPU");
    }
}

void Trial::expect(const Image& drawn, const Image& expected, int tolerance) {
    ++pictures_;
    std::size_t wrong = 0;
    std::size_t first = 0;
    for (std::size_t i = drawn.pixels.size(); i-- > 0;) {
        if (distance(drawn.pixels[i], expected.pixels[i]) > tolerance) {
            ++wrong;
            first = i;
        }
    }
    if (wrong > 0) {
        fail(concat(wrong, " of ", drawn.pixels.size(), " pixels of picture ", pictures_, " are wrong; (",
                    first % drawn.width, ", ", first / drawn.width, ") is ", text_of(drawn.pixels[first]), ", not ",
                    text_of(expected.pixels[first])));
    }
}

void Trial::fail(std::string fault) {
    if (fault_.empty()) {
        fault_ = std::move(fault);
    }
}

} // namespace flipsheet::check
