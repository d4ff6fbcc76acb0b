#include "gl/gl_fixture.hpp"

#include <flipsheet/math/camera.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace flipsheet::test {
namespace {

using namespace std::chrono_literals;
using Geometry = GlTest;

/// Opaque, and no two pixels the same. Each value divides by 16, so that a filter's result is no tie to round.
Image gradient(int width, int height) {
    Image image = filled(width, height);
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            image.at(x, y) = {static_cast<std::uint8_t>(16 + x * 16), static_cast<std::uint8_t>(16 + y % 10 * 16),
                              static_cast<std::uint8_t>(96 + y / 10 * 64)};
        }
    }
    return image;
}

/// A 40x32 frame trimmed to 10x20, with its top left at (6, 4).
constexpr Frame trimmed_frame{.rect = {0, 0, 10, 20}, .offset = {6, 4}, .size = {40, 32}, .pivot = {20, 16}};

TEST_F(Geometry, ATrimmedFrameMirrorsAboutItsUntrimmedCentre) {
    const Atlas atlas({gradient(10, 20)}, {trimmed_frame});
    EXPECT_EQ(painted(shot(atlas, {at(20, 16)})), (Rect{6, 4, 10, 20}));
    EXPECT_EQ(painted(shot(atlas, {{.transform = {.position = {20, 16}, .flip_x = true}}})), (Rect{24, 4, 10, 20}));
    EXPECT_EQ(painted(shot(atlas, {{.transform = {.position = {20, 16}, .flip_y = true}}})), (Rect{6, 8, 10, 20}));
}

TEST_F(Geometry, TrimmedAndUntrimmedExportsGiveEqualPixelsUnderAllFlips) {
    const Atlas trimmed({gradient(10, 20)}, {trimmed_frame});
    const Atlas whole({trimmed.image(0)}, {{.rect = {0, 0, 40, 32}, .size = {40, 32}, .pivot = {20, 16}}});
    for (const Filter filter : {Filter::nearest, Filter::linear, Filter::smooth}) {
        for (int flips = 0; flips < 4; ++flips) {
            const Instance sprite{.transform = {{30.25, 30.75}, {1.5, 1.5}, 0, (flips & 1) != 0, (flips & 2) != 0}};
            const Image expected = shot(whole.with_sampling({filter}), {sprite});
            EXPECT_GE(painted(expected).height, 30);
            EXPECT_TRUE(alike(shot(trimmed.with_sampling({filter}), {sprite}), expected)) << flips;
        }
    }
}

TEST_F(Geometry, ThePivotStaysPutWhenFramesOfDifferentWidthsAreMirrored) {
    Image page = filled(44, 2, blue);
    page.at(10, 0) = red;
    const Atlas atlas({page}, {{.rect = {0, 0, 40, 2}, .size = {40, 2}, .pivot = {10, 0}},
                               {.rect = {0, 0, 44, 2}, .size = {44, 2}, .pivot = {10, 0}}});
    for (const int frame : {0, 1}) {
        const Image image = shot(atlas, {{.frame = frame, .transform = {.position = {50, 5}, .flip_x = true}}});
        EXPECT_EQ(image.at(49, 5), red);
        EXPECT_EQ(painted(image), (Rect{20 - 4 * frame, 5, 40 + 4 * frame, 2}));
    }
}

TEST_F(Geometry, FramesThatWereTurnedOnThePageStandUpright) {
    // Upright it is RGB / YWK. Each lies one texel into its page.
    const std::vector<std::pair<Rotation, Image>> pages{
        {Rotation::none, picture({"....", ".RGB", ".YWK"})},
        {Rotation::clockwise, picture({"...", ".YR", ".WG", ".KB"})},
        {Rotation::half, picture({"....", ".KWY", ".BGR"})},
        {Rotation::counterclockwise, picture({"...", ".BK", ".GW", ".RY"})},
    };
    for (const auto& [rotation, page] : pages) {
        const Atlas own({page}, {{.rect = {1, 1, page.width - 1, page.height - 1},
                                  .rotation = rotation,
                                  .offset = {1, 0},
                                  .size = {4, 2}}});
        for (const Atlas& atlas : {own, in_host_texture(own), in_host_texture(own, true)}) {
            const Image image = shot(atlas, {at(10, 10),
                                             {.transform = {.position = {30, 10}, .flip_x = true}},
                                             {.transform = {.position = {10, 30}, .flip_y = true}}});
            EXPECT_TRUE(alike(crop(image, {10, 10, 5, 2}), picture({".RGB.", ".YWK."})));
            EXPECT_TRUE(alike(crop(image, {25, 10, 5, 2}), picture({".BGR.", ".KWY."})));
            EXPECT_TRUE(alike(crop(image, {10, 28, 5, 2}), picture({".YWK.", ".RGB."})));
        }
    }
}

TEST_F(Geometry, EachFrameIsPlacedByItsOwnPivot) {
    use_target({.size = {128, 128}});
    std::vector frames{trimmed_frame, trimmed_frame};
    frames[0].pivot = {10, 32};
    frames[1].pivot = {20, 32};
    const Atlas atlas({gradient(10, 20)}, frames);
    EXPECT_EQ(painted(shot(atlas, {at(100, 100, 1, 0)})), (Rect{96, 72, 10, 20}));
    EXPECT_EQ(painted(shot(atlas, {at(100, 100, 1, 1)})), (Rect{86, 72, 10, 20}));
}

TEST_F(Geometry, AClipPlaysAcrossPagesOfDifferentSizesInOneDrawCall) {
    const auto cell = [](int page, int x, int y) { return Frame{.page = page, .rect = {x, y, 2, 1}, .size = {2, 1}}; };
    Sheet sheet(
        Atlas({picture({"RGBY"}), picture({"...", "...", ".WK"})}, {cell(0, 0, 0), cell(1, 1, 2), cell(0, 2, 0)}));
    sheet.add_clip({.name = "walk", .frames = {0, 1, 2}, .durations = {100ms}});
    Scene scene;
    const ClipId walk = scene.clip(scene.add_sheet(std::move(sheet)), "walk");
    scene.spawn({.clip = walk});
    scene.spawn({.clip = walk, .position = {2, 0}, .play = {.offset = 100ms}});
    for (const char* expected : {"RGWK", "WKBY", "BYRG"}) {
        EXPECT_TRUE(alike(crop(shot(scene), {0, 0, 4, 1}), picture({expected})));
        EXPECT_EQ(stats.draw_calls, 1);
        scene.update(100ms);
    }
}

TEST_F(Geometry, ASnappedSpriteIsAlwaysAnExactCopyAndNeverMovesBackwards) {
    const Image checker = picture({"RWKWK", "WKWKW", "KWKWK", "WKWKW", "KWKWK"});
    for (const Filter filter : {Filter::nearest, Filter::linear}) {
        const Atlas atlas =
            Atlas({checker}, {{.rect = {0, 0, 5, 5}, .size = {5, 5}, .pivot = {2.5, 2.5}}}).with_sampling({filter});
        for (int eighths = -16; eighths <= 16; ++eighths) {
            const float shift = static_cast<float>(eighths) / 8;
            const Image image = shot(atlas, {at(20 + shift, 20 + shift)}, {.snap = true});
            const int corner = 18 + static_cast<int>(std::floor(shift));
            ASSERT_EQ(painted(image), (Rect{corner, corner, 5, 5})) << shift;
            EXPECT_TRUE(alike(crop(image, painted(image)), checker)) << shift;
        }
    }
}

TEST_F(Geometry, PixelArtOnHalfPixelsIsAnExactCopyWithoutSnapping) {
    use_target({.size = {333, 77}});
    const Image art = gradient(11, 7);
    const Atlas atlas = single(art);
    for (int step = 0; step < 20; ++step) {
        const Image image =
            shot(atlas, {at(0.5F + static_cast<float>(step * 16), 0.5F + static_cast<float>(step * 3))});
        EXPECT_TRUE(alike(crop(image, {1 + step * 16, 1 + step * 3, 11, 7}), art)) << step;
    }
}

TEST_F(Geometry, RotationIsClockwiseAndComesAfterFlipAndScale) {
    const Atlas atlas = single(picture({"RG", "B."}));
    constexpr float quarter = std::numbers::pi_v<float> / 2;
    for (const float turn : {quarter, 41 * quarter, -3 * quarter}) {
        const Image image = shot(atlas, {{.transform = {{10, 10}, {2, 1}, turn, true}}});
        EXPECT_TRUE(alike(crop(image, {8, 6, 2, 4}), picture({".G", ".G", "BR", "BR"}))) << turn;
    }
}

TEST_F(Geometry, ArtStandsUprightInAWorldWhoseYIsUp) {
    Mat4 y_up = pixels();
    y_up.values[5] *= -1;
    y_up.values[13] *= -1;
    const Image art = picture({"RG", "BY"});
    Scene scene({.y_axis = YAxis::up});
    scene.spawn({.sheet = scene.add_sheet(Sheet(single(art))), .position = {4, 10}});
    renderer->draw(scene.sprites(), y_up);
    renderer->draw(single(art), std::vector{at(20, 10)}, y_up, {.y_axis = YAxis::up});
    EXPECT_TRUE(alike(crop(target->read(), {4, 54, 2, 2}), art));
    EXPECT_TRUE(alike(crop(target->read(), {20, 54, 2, 2}), art));
}

TEST_F(Geometry, WhatIsPickedThroughACameraIsWhatIsDrawn) {
    for (const YAxis y_axis : {YAxis::down, YAxis::up}) {
        Scene scene({.y_axis = y_axis});
        const SheetId sheet = scene.add_sheet(Sheet(single(picture({"WW.", "W.W"}))));
        scene.configure_layer(0, {.order = Order::y});
        for (const auto& [tint, y] : {std::pair{red, 101.F}, {green, 99.F}, {blue, 100.F}}) {
            scene.spawn({.sheet = sheet, .position = {y - 152, y}, .scale = {3, 3}, .rotation = y, .tint = tint});
        }
        const Camera camera{.viewport = {64, 64}, .center = {-52, 100}, .zoom = 3, .rotation = 0.5F, .y_axis = y_axis};
        target->clear();
        renderer->draw(scene.sprites(), camera.matrix());
        const Image image = target->read();
        EXPECT_GT(std::ranges::count(image.pixels, red), 100);
        for (int i = 0; i < 64 * 64; ++i) {
            // An edge that passes this close to a pixel's centre may fall on either side.
            const std::array<Vec2, 5> places{{{0.5, 0.5}, {0.47, 0.47}, {0.47, 0.53}, {0.53, 0.47}, {0.53, 0.53}}};
            const auto shows_the_pixel = [&](Vec2 within) {
                const SpriteId picked = scene.pick(camera.to_world(Vec2{i % 64, i / 64} + within));
                return image.pixels[i] == (picked ? scene.tint(picked) : transparent);
            };
            ASSERT_TRUE(std::ranges::any_of(places, shows_the_pixel)) << i % 64 << ", " << i / 64;
        }
    }
}

TEST_F(Geometry, BlankAndMissingFramesDrawNothing) {
    const Atlas atlas(
        {picture({"R."})},
        {{.rect = {0, 0, 1, 1}, .size = {1, 1}}, {.rect = {1, 0, 1, 1}, .size = {1, 1}}, {.size = {4, 4}}});
    std::vector sprites{at(5, 5, 1, 0), at(9, 9, 1, 1), at(9, 9, 1, 2), at(9, 9, 1, 3), at(9, 9, 1, -1)};
    for (std::size_t i = 1; i < sprites.size(); ++i) {
        sprites[i].effects.outline = white;
    }
    EXPECT_EQ(painted(shot(atlas, sprites)), (Rect{5, 5, 1, 1}));
    EXPECT_EQ(painted(shot(Atlas({}, {}), sprites)), Rect{});
    EXPECT_EQ(painted(shot(atlas, {})), Rect{});
    EXPECT_EQ(stats.draw_calls, 0);
}

TEST_F(Geometry, LinesAreOnePixelWideAtAnyZoomAndCloseTheirCorners) {
    const std::vector<Line> lines{{{1, 1}, {2, 1}, red},  {{2, 1}, {2, 2}, red}, {{-1e7F, 8}, {1e7F, 8}, green},
                                  {{4, 4}, {4, 4}, blue}, {{NAN, 0}, {9, 9}},    {{-90, 0}, {-99, 9}}};
    stats = renderer->draw(lines, ortho(16, 16));
    EXPECT_EQ(stats.draw_calls, 1);
    Image expected = filled(64, 64, transparent);
    for (int i = 4; i <= 8; ++i) {
        expected.at(i, 4) = expected.at(8, i) = red;
    }
    std::fill_n(&expected.at(0, 32), 64, green);
    expected.at(16, 16) = blue;
    EXPECT_TRUE(alike(target->read(), expected));
}

TEST_F(Geometry, ArraysOfTheHostsOwnStructsDrawAsInstancesDo) {
    struct Unit {
        int frame;
        Vec2 position;
        bool flip;
        Color tint;
    };
    const std::vector<Unit> units{{0, {2, 2}, false, white}, {0, {12, 2}, true, red}, {7, {22, 2}, false, white}};
    const std::vector<Vec2> packed{{2, 2}, {12, 2}, {22, 2}};
    const Atlas atlas = single(picture({"RG"}));
    const auto drawn = [&](const InstanceArrays& arrays) {
        target->clear(background);
        renderer->draw_arrays(atlas, arrays, pixels());
        return target->read();
    };
    EXPECT_TRUE(
        alike(drawn({.frames = {units, &Unit::frame}, .positions = packed}), shot(atlas, {at(2, 2), at(12, 2)})));

    const Image image = drawn({.frames = {units, &Unit::frame},
                               .positions = {units, &Unit::position},
                               .flips_x = {units, &Unit::flip},
                               .tints = {units, &Unit::tint}});
    EXPECT_EQ(image.at(2, 2), red);
    EXPECT_EQ(image.at(3, 2), green);
    EXPECT_EQ(image.at(11, 2), red);
    EXPECT_EQ(image.at(10, 2), (Color{0, 0, 0}));
    EXPECT_EQ(image.at(22, 2), background);
}

} // namespace
} // namespace flipsheet::test
