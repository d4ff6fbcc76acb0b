#pragma once

#include "apps/host/context.hpp"
#include "apps/host/target.hpp"
#include "gl/stand_ins.hpp"
#include "support/art.hpp"

#include <flipsheet/gl/renderer.hpp>
#include <flipsheet/scene/scene.hpp>

#include <glad/gl.h>
#include <gtest/gtest.h>

#include <optional>
#include <string>
#include <vector>

namespace flipsheet {
void PrintTo(Color color, std::ostream* out);
void PrintTo(const Rect& rect, std::ostream* out);
} // namespace flipsheet

namespace flipsheet::test {

inline constexpr Color black{0, 0, 0};
inline constexpr Color red{255, 0, 0};
inline constexpr Color green{0, 255, 0};
inline constexpr Color blue{0, 0, 255};
inline constexpr Color yellow{255, 255, 0};

/// The kind of context under test: FLIPSHEET_TEST_GL is gl33, gl45 or es30.
host::Api tested_api();
/// Four; or none on a driver without multisampling, such as softpipe.
int most_samples();

/// A fresh debug context with a renderer and a target. A test fails if GL complains during it.
class GlTest : public testing::Test {
protected:
    void SetUp() override;
    void TearDown() override;

    /// Replaces the target, which is 64x64 and plain at first, and clears it.
    void use_target(const host::TargetDesc& desc);
    /// Replaces the renderer with one that has some functions in place of the driver's.
    void intercept(StandIns stand_ins, const RendererOptions& options = {}) {
        renderer.emplace(loader_with(std::move(stand_ins)), options);
    }
    /// One unit of the world to a pixel, from the top left.
    [[nodiscard]] Mat4 pixels() const;

    /// Clears, draws instances and reads back. It leaves the figures in `stats`.
    Image shot(const Atlas& atlas, const std::vector<Instance>& instances, const InstanceOptions& options = {});
    /// Clears, draws a scene and reads back. It leaves the figures in `stats`.
    Image shot(const Scene& scene, const DrawOptions& options = {});

    /// Uploads the atlas's page as a host would, and lends it to the renderer. Returns an atlas without pixels.
    Atlas in_host_texture(const Atlas& atlas, bool bottom_up = false);

    std::vector<std::string> complaints;
    std::optional<host::Context> context;
    std::optional<host::Target> target;
    std::optional<Renderer> renderer;
    Color background = transparent;
    DrawStats stats;
};

/// A program of the host's. Three vertices cover the viewport in green, at the clip z of its uniform `z`.
GLuint make_wall_program();

/// Shows x from 0 to `width`, y from 0 at the top to `height`, and z from -1 to 1.
Mat4 ortho(int width, int height);
/// One frame, pivoted at its top left.
Atlas single(Image image, Sampling sampling = {});
Instance at(float x, float y, float scale = 1, int frame = 0);
/// R, G, B, Y, W and K (black) are opaque, and a dot is clear.
Image picture(const std::vector<std::string>& rows);
Image crop(const Image& image, const Rect& rect);
/// The least rectangle around all that is not clear.
Rect painted(const Image& image);

testing::AssertionResult alike(Color actual, Color expected, int tolerance = 1);
testing::AssertionResult alike(const Image& actual, const Image& expected, int tolerance = 0);

} // namespace flipsheet::test
