// A host that has its own glad and stb_image. It is linked twice, with those before and after flipsheet.

#include <flipsheet/flipsheet.hpp>

#include <glad/gl.h>

#include "apps/host/context.hpp"
#include "apps/host/target.hpp"
#include "support/scratch.hpp"

#include <gtest/gtest.h>
#include <stb_image.h>

namespace flipsheet::test {
namespace {

TEST(OwnLibraries, NeitherSideDisturbsTheOther) {
    constexpr Color top{255, 0, 0};
    constexpr Color bottom{0, 0, 255};
    const Scratch folder;
    const auto file = folder / "column.png";
    save_png({1, 2, {top, bottom}}, file);

    stbi_set_flip_vertically_on_load(1);
    const Sheet sheet = grid(load_image(file), {.cell = {1, 2}});
    int width = 0;
    int height = 0;
    stbi_uc* flipped = stbi_load(file.string().c_str(), &width, &height, nullptr, 4);
    ASSERT_NE(flipped, nullptr);
    EXPECT_EQ(flipped[2], 255);
    stbi_image_free(flipped);

    const host::Context context;
    const host::Target target({.size = {1, 2}});
    target.clear();
    Mat4 view;
    view.values[0] = 2;
    view.values[5] = -1;
    Renderer(host::Context::loader()).draw(sheet.atlas(), std::vector<Instance>(1), view);
    EXPECT_EQ(target.read().pixels, (std::vector{top, bottom}));
    EXPECT_EQ(glGetError(), GLenum{GL_NO_ERROR});
}

} // namespace
} // namespace flipsheet::test
