#include "gl/gl_fixture.hpp"

#include <flipsheet/atlas/pack.hpp>

#include <numbers>

namespace flipsheet::test {
namespace {

class Lights : public GlTest {
protected:
    static constexpr float quarter = std::numbers::pi_v<float> / 2;

    /// A white frame of 8x8 in a clear border. Its left half faces left, and its right half up.
    static Atlas bump() {
        Image art{12, 10, std::vector<Color>(120, transparent)};
        Image normals = art;
        for (int i = 0; i < 64; ++i) {
            art.at(3 + i % 8, 1 + i / 8) = white;
            normals.at(3 + i % 8, 1 + i / 8) = i % 8 < 4 ? Color{0, 128, 128} : Color{128, 255, 128};
        }
        return Atlas({art}, {Frame{.rect = {0, 0, 12, 10}, .size = {12, 10}, .pivot = {7, 5}}}).with_normals({normals});
    }
    /// Red grazes from the left, green from low y, and blue from the right.
    static Lighting three_suns() {
        return {.ambient = black,
                .directional = {{.direction = {1, 0}, .color = red, .elevation = 0},
                                {.direction = {0, 5}, .color = green, .elevation = 0},
                                {.direction = {-1, 0}, .color = blue, .elevation = 0}}};
    }
    Image lit(const Lighting& lighting) { return shot(scene, {.lighting = &lighting}); }

    Scene scene;
};

TEST_F(Lights, ANormalMapTurnsAndFlipsWithItsSpriteUnderEveryFilterAndAfterPacking) {
    for (const Filter filter : {Filter::nearest, Filter::linear, Filter::smooth, Filter::mipmap}) {
        scene = Scene();
        const SheetId sheet = scene.add_sheet(Sheet(pack({bump().with_sampling({filter})})));
        scene.spawn({.sheet = sheet, .position = {10, 10}});
        scene.spawn({.sheet = sheet, .position = {30, 10}, .flip_x = true});
        scene.spawn({.sheet = sheet, .position = {50, 10}, .flip_y = true});
        scene.spawn({.sheet = sheet, .position = {10, 30}, .scale = {2, 1}, .rotation = quarter});
        scene.set_mesh(scene.spawn({.sheet = sheet, .position = {30, 30}}), grid_mesh({{7, -5}, {-5, 5}}, 2, 2));
        const Image image = lit(three_suns());
        EXPECT_EQ(stats.draw_calls, 1U);
        const std::vector<std::pair<Point, Color>> expected{{{7, 10}, red},    {{12, 10}, green}, {{32, 10}, blue},
                                                            {{27, 10}, green}, {{47, 10}, red},   {{52, 10}, black},
                                                            {{10, 26}, green}, {{10, 34}, blue},  {{32, 30}, blue}};
        for (const auto& [at, color] : expected) {
            EXPECT_TRUE(alike(image.at(at.x, at.y), color, 3)) << at.x << ", " << at.y;
        }
    }
}

TEST_F(Lights, GreenIsUpTheFrameInAWorldWhoseYIsUp) {
    scene = Scene({.y_axis = YAxis::up});
    scene.spawn({.sheet = scene.add_sheet(Sheet(bump())), .position = {10, 10}});
    const Lighting from_high_y{.ambient = black, .directional = {{.direction = {0, -1}, .elevation = 0}}};
    EXPECT_TRUE(alike(lit(from_high_y).at(12, 10), white, 3));
}

TEST_F(Lights, APointLightFadesByItsFormulaOnArtWithoutANormalMapInTheSameDraw) {
    scene.configure_layer(0, {.order = Order::y});
    scene.spawn({.sheet = scene.add_sheet(solid_sheet()), .scale = {64, 64}, .tint = {200, 100, 0}});
    scene.spawn({.sheet = scene.add_sheet(Sheet(bump())), .position = {50, 50}});
    const Image image =
        lit({.ambient = {51, 51, 51}, .points = {{.position = {10.5, 10.5}, .radius = 24, .height = 16}}});
    EXPECT_EQ(stats.draw_calls, 1U);
    EXPECT_TRUE(alike(image.at(10, 10), {240, 120, 0}));
    EXPECT_TRUE(alike(image.at(22, 10), {130, 65, 0})); // 0.2 + (1 - 1/4)² × 16/20.
    EXPECT_TRUE(alike(image.at(40, 10), {40, 20, 0}));
}

TEST_F(Lights, WhatGivesLightOrIsNotInTheWorldIsLeftAlone) {
    const SheetId solid = scene.add_sheet(solid_sheet());
    scene.configure_layer(1, {.fixed_to_screen = true});
    scene.spawn({.sheet = solid, .scale = {2, 1}, .tint = blue});
    scene.set_additive(scene.spawn({.sheet = solid, .position = {1, 0}, .tint = red}), true);
    scene.spawn({.sheet = solid, .position = {2, 0}, .tint = green, .layer = 1});
    scene.spawn({.sheet = solid, .position = {3, 0}, .tint = yellow, .layer = 5});
    scene.set_flash(scene.spawn({.sheet = solid, .position = {4, 0}}), white);
    EXPECT_TRUE(alike(crop(lit({.ambient = black, .layers = {0, 4}}), {0, 0, 5, 1}), picture({"KRGYW"})));
    EXPECT_EQ(shot(scene).at(0, 0), blue);
}

TEST_F(Lights, OfTooManyThoseOutOfViewOrFaintOrBrokenAreLeftOut) {
    scene.spawn({.sheet = scene.add_sheet(solid_sheet()), .scale = {64, 64}});
    Lighting lighting{.ambient = black};
    lighting.points.assign(100, {.position = {500, 0}, .intensity = 9});
    lighting.points.insert(lighting.points.end(), 100, {.position = {60, 60}, .radius = 4});
    lighting.points.push_back({.position = {10.5, 10.5}, .radius = 20, .color = green});
    lighting.points.push_back({.position = {10, 10}, .intensity = std::numeric_limits<float>::quiet_NaN()});
    EXPECT_TRUE(alike(lit(lighting).at(10, 10), green));
}

} // namespace
} // namespace flipsheet::test
