#include "gl/gl_fixture.hpp"

#include <algorithm>

namespace flipsheet::test {
namespace {

using Filtering = GlTest;

constexpr std::array all_filters{Filter::nearest, Filter::linear, Filter::smooth, Filter::mipmap};

/// Nine square cells that touch: frame 4, in the middle, is red, and the rest are green.
Atlas red_among_green(int side) {
    Image page = filled(3 * side, 3 * side, green);
    for (int y = side; y < 2 * side; ++y) {
        std::fill_n(&page.at(side, y), side, red);
    }
    Sheet sheet = grid(std::move(page), {.cell = {side, side}});
    sheet.set_pivot({0, 0});
    return sheet.atlas();
}

testing::AssertionResult is_only_red(const Image& image) {
    if (painted(image).empty()) {
        return testing::AssertionFailure() << "nothing was drawn";
    }
    const auto stray = std::ranges::find_if(image.pixels, [](Color color) { return color.g != 0; });
    return stray == image.pixels.end() ? testing::AssertionSuccess()
                                       : testing::AssertionFailure() << "there is " << testing::PrintToString(*stray);
}

Image checkerboard(int side) {
    Image image = filled(side, side);
    for (int y = 0; y < side; ++y) {
        for (int x = y % 2; x < side; x += 2) {
            image.at(x, y) = black;
        }
    }
    return image;
}

TEST_F(Filtering, NeighboursOnThePageNeverBleedIn) {
    std::vector sprites{at(0.37F, 0.37F, 3.3F, 4), at(40.6F, 10.4F, 0.3F, 4), at(50.1F, 10.9F, 0.13F, 4),
                        at(40, 30, 1.7F, 4)};
    sprites.back().transform.rotation = 0.4F;
    for (const int samples : {0, most_samples()}) {
        use_target({.size = {64, 64}, .samples = samples});
        for (const Filter filter : all_filters) {
            SCOPED_TRACE(testing::Message() << samples << " samples, filter " << static_cast<int>(filter));
            const Atlas atlas = red_among_green(8).with_sampling({filter});
            EXPECT_TRUE(is_only_red(shot(atlas, sprites)));
            EXPECT_TRUE(is_only_red(shot(atlas.with_sampling({filter, Edge::soft}), sprites)));
            EXPECT_TRUE(is_only_red(shot(in_host_texture(atlas), sprites)));
        }
    }
}

TEST_F(Filtering, AtScaleFourEveryTexelIsFourPixelsSquare) {
    const Image art = checkerboard(8);
    Image expected = filled(32, 32);
    for (int y = 0; y < 32; ++y) {
        for (int x = 0; x < 32; ++x) {
            expected.at(x, y) = art.at(x / 4, y / 4);
        }
    }
    for (const Filter filter : {Filter::nearest, Filter::smooth}) {
        const Image image = shot(single(art, {filter}), {at(7, 9, 4)});
        EXPECT_EQ(painted(image), (Rect{7, 9, 32, 32}));
        EXPECT_TRUE(alike(crop(image, {7, 9, 32, 32}), expected));
    }
}

TEST_F(Filtering, ClearTexelsLeaveNoDarkFringe) {
    const Atlas own = single(picture({"W."}), {Filter::linear});
    for (const Atlas& atlas : {own, in_host_texture(own)}) {
        background = white;
        EXPECT_TRUE(alike(shot(atlas, {at(10.5, 10)}).at(11, 10), white));
        background = black;
        EXPECT_TRUE(alike(shot(atlas, {at(10.5, 10)}).at(11, 10), {128, 128, 128}));
    }
}

TEST_F(Filtering, APremultipliedPageIsNotMultipliedAgain) {
    background = black;
    for (const bool premultiplied : {true, false}) {
        const Atlas own = single({1, 1, {{128, 128, 128, 128}}, premultiplied});
        const Color expected = premultiplied ? Color{128, 128, 128} : Color{64, 64, 64};
        EXPECT_TRUE(alike(shot(own, {at(3, 3)}).at(3, 3), expected));
        EXPECT_TRUE(alike(shot(in_host_texture(own), {at(3, 3)}).at(3, 3), expected));
    }
}

TEST_F(Filtering, TilesJoinWithoutSeams) {
    for (const Filter filter : all_filters) {
        Scene scene;
        const SheetId tiles = scene.add_sheet(Sheet(red_among_green(8).with_sampling({filter})));
        for (int row = -20; row < 20; ++row) {
            for (int column = -20; column < 20; ++column) {
                scene.spawn({.sheet = tiles, .frame = 4, .position = {column * 8, row * 8}});
            }
        }
        for (const float zoom : {0.37F, 1.F, 2.71F}) {
            Mat4 turned;
            turned.values[0] = turned.values[5] = 0.96F * zoom / 32;
            turned.values[1] = 0.28F * zoom / 32;
            turned.values[4] = -turned.values[1];
            turned.values[12] = 0.013F;
            target->clear(blue);
            renderer->draw(scene.sprites(), turned);
            EXPECT_TRUE(alike(target->read(), filled(64, 64, red))) << static_cast<int>(filter) << " at " << zoom;
        }
    }
}

TEST_F(Filtering, ASoftEdgeFadesOverOneTexelAndAClampedOneDoesNot) {
    const Image hard = shot(single(filled(4, 4), {Filter::linear, Edge::clamp}), {at(20, 20, 4)});
    EXPECT_EQ(painted(hard), (Rect{20, 20, 16, 16}));
    EXPECT_EQ(hard.at(20, 28), white);

    const Image soft = shot(single(filled(4, 4), {Filter::linear, Edge::soft}), {at(20, 20, 4)});
    EXPECT_EQ(painted(soft), (Rect{18, 18, 20, 20}));
    for (int x = 18; x < 22; ++x) {
        EXPECT_NEAR(soft.at(x, 28).a, (x - 17.5) * 255 / 4, 1.5);
    }
}

TEST_F(Filtering, SmoothPixelArtBlendsOnlyThePixelThatASeamCrosses) {
    // The seam is at 10 + 5.25, so pixel 15 is a quarter black.
    const Image image = shot(single(picture({"KW"}), {Filter::smooth}), {at(10, 10, 5.25F)});
    EXPECT_TRUE(alike(image.at(14, 12), black));
    EXPECT_TRUE(alike(image.at(15, 12), {191, 191, 191}, 3));
    EXPECT_TRUE(alike(image.at(16, 12), white));

    // Along a row that crosses a seam turned by 0.3, at most two pixels are between the colours.
    const Image turned = shot(single(picture({"KW"}), {Filter::smooth}), {{.transform = {{14, 4}, {20, 40}, 0.3F}}});
    int blended = 0;
    for (int y = 16; y < 36; ++y) {
        const auto in_row = std::count_if(&turned.at(0, y), &turned.at(63, y),
                                          [](Color color) { return color.r > 2 && color.r < 253; });
        EXPECT_LE(in_row, 2);
        blended += static_cast<int>(in_row);
    }
    EXPECT_GE(blended, 16);
}

TEST_F(Filtering, MipmapsAreSteadyWhenZoomedOutAndSharpAtFullSize) {
    const Atlas atlas = single(checkerboard(32), {Filter::mipmap});
    EXPECT_TRUE(alike(crop(shot(atlas, {at(3, 3)}), {3, 3, 32, 32}), checkerboard(32), 1));
    for (const float shift : {0.F, 0.1F, 0.37F}) {
        const Image image = shot(atlas, {at(8 + shift, 8, 0.3F)});
        EXPECT_TRUE(alike(crop(image, {10, 10, 6, 6}), filled(6, 6, {128, 128, 128}), 2)) << shift;
    }
}

TEST_F(Filtering, MipmapsDoNotBleedAtAnyZoom) {
    const Atlas atlas = red_among_green(37).with_sampling({Filter::mipmap});
    std::vector<Instance> sprites;
    for (int i = 2; i < 60; ++i) {
        sprites.push_back(at(static_cast<float>(i % 8) * 7.3F, static_cast<float>(i), 1 / static_cast<float>(i), 4));
    }
    EXPECT_TRUE(is_only_red(shot(atlas, sprites)));
}

TEST_F(Filtering, SheetsInOneDrawCallKeepTheirOwnFilters) {
    Scene together;
    Scene apart;
    together.configure_layer(0, {.order = Order::depth});
    for (Scene* scene : {&together, &apart}) {
        float x = 0.3F;
        for (const Filter filter : all_filters) {
            const SheetId sheet = scene->add_sheet(Sheet(single(checkerboard(4), {filter})));
            scene->spawn({.sheet = sheet, .position = {x, 0.5}, .scale = {3.3, 3.3}});
            scene->spawn({.sheet = sheet, .position = {x, 30}, .scale = {0.6, 0.6}});
            x += 16;
        }
    }
    const Image expected = shot(apart);
    EXPECT_EQ(stats.draw_calls, 4);
    EXPECT_TRUE(alike(shot(together), expected, 1));
    EXPECT_EQ(stats.draw_calls, 1);
}

TEST_F(Filtering, FramesThatOverlapHeavilyShareTheirPage) {
    Image page = filled(512, 64, red);
    std::fill_n(&page.at(256, 5), 256, Color{0, 0, 255, 128});
    std::vector<Frame> windows(256);
    for (int x = 0; x < 256; ++x) {
        windows[x] = {.rect = {x, 0, 256, 64}, .size = {256, 64}};
    }
    const Image image = shot(Atlas({page}, windows), {at(0, 0, 1, 250)});
    EXPECT_EQ(image.at(5, 5), red);
    EXPECT_TRUE(alike(image.at(6, 5), {0, 0, 128, 128}));
    EXPECT_LT(stats.bytes_uploaded, 2 * page.pixels.size() * sizeof(Color));
}

TEST_F(Filtering, AnSrgbTargetStoresTheColoursOfTheArt) {
    use_target({.size = {256, 1}, .srgb = true});
    if (!host::is_es()) {
        glEnable(GL_FRAMEBUFFER_SRGB);
    }
    Image ramp = filled(256, 1);
    for (int x = 0; x < 256; ++x) {
        const auto level = static_cast<std::uint8_t>(x);
        ramp.at(x, 0) = {level, level, level};
    }
    const Image image = shot(single(ramp), {at(0, 0)});
    EXPECT_EQ(image.at(128, 0), (Color{128, 128, 128}));
    EXPECT_TRUE(alike(image, ramp, 1));

    // ES cannot be kept from blending in linear light.
    background = black;
    const std::uint8_t half = host::is_es() ? 188 : 128;
    EXPECT_TRUE(alike(shot(single(filled(1, 1, {255, 255, 255, 128})), {at(0, 0)}).at(0, 0), {half, half, half}));
}

} // namespace
} // namespace flipsheet::test
