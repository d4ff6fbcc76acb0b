#include "gl/gl_fixture.hpp"
#include "support/errors.hpp"

namespace flipsheet::test {
namespace {

class Targets : public GlTest {
protected:
    SheetId add(const Image& image) { return scene.add_sheet(Sheet(single(image))); }
    Scene scene;
};

TEST_F(Targets, ASmallPictureIsPresentedAtAWholeScaleAndSlidesByWindowPixels) {
    use_target({.size = {70, 40}});
    const SpriteId post = scene.spawn({.sheet = add(picture({"R"})), .position = {100, 50}});
    PixelCamera view{.picture = {16, 9}, .window = {70, 40}};
    Target small(*renderer, view.target_size());
    EXPECT_EQ(view.area(), (Rect{3, 2, 64, 36}));
    for (int quarters = -9; quarters <= 9; ++quarters) {
        view.center = {100 + quarters / 4.0, 50};
        small.clear(blue);
        renderer->draw(scene.sprites(), view.camera(), {.target = &small});
        target->clear();
        renderer->present(small, view, green);

        Image expected = filled(70, 40, green);
        const Rect square{35 - quarters, 22, 4, 4};
        for (int i = 0; i < 64 * 36; ++i) {
            const Point pixel{3 + i % 64, 2 + i / 64};
            const bool in_square =
                pixel.x >= square.x && pixel.x < square.x + 4 && pixel.y >= square.y && pixel.y < square.y + 4;
            expected.at(pixel.x, pixel.y) = in_square ? red : blue;
        }
        ASSERT_TRUE(alike(target->read(), expected)) << quarters;
        EXPECT_EQ(view.to_window({100, 50}), Vec2(square.x, square.y));
        EXPECT_EQ(scene.pick(view.to_world({square.x + 0.5, square.y + 3.5})), post);
        EXPECT_FALSE(scene.pick(view.to_world({square.x - 0.5, square.y})));
    }
}

TEST_F(Targets, LightsAddUpAndAreMultipliedOverTheWorld) {
    scene.configure_layer(1, {.blend = Blend::additive});
    scene.spawn({.sheet = add(filled(64, 64, {200, 100, 50}))});
    const SheetId light = add(filled(2, 1, {102, 102, 0}));
    scene.spawn({.sheet = light, .layer = 1});
    scene.spawn({.sheet = light, .position = {1, 0}, .layer = 1});
    Target lights(*renderer, {64, 64});
    lights.clear({51, 51, 51});
    renderer->draw(scene.sprites(), pixels(), {.first_layer = 1, .target = &lights});
    renderer->draw(scene.sprites(), pixels(), {.last_layer = 0});
    renderer->draw_target(lights, {.blend = Blend::multiply});
    EXPECT_TRUE(alike(crop(target->read(), {0, 0, 4, 1}),
                      {4, 1, {{120, 60, 10}, {200, 100, 10}, {120, 60, 10}, {40, 20, 10}}}, 1));
}

TEST_F(Targets, ACharacterOfSeveralPartsFadesAndIsOutlinedAsAWhole) {
    Scene parts;
    parts.configure_layer(0, {.blend = Blend::cutout});
    parts.spawn({.sheet = parts.add_sheet(Sheet(single(picture({"RR"}))))});
    parts.spawn({.sheet = parts.add_sheet(Sheet(single(picture({"B", "B"})))), .position = {1, 0}});
    Target whole(*renderer, {2, 2}, {.depth = true});
    renderer->draw(parts.sprites(), ortho(2, 2), {.target = &whole});
    EXPECT_TRUE(alike(whole.read(), picture({"RB", ".B"})));

    const SpriteId sprite = scene.spawn(
        {.sheet = scene.add_sheet(Sheet(whole.atlas())), .position = {2, 2}, .effects = {.outline = green}});
    EXPECT_TRUE(alike(crop(shot(scene), {0, 0, 4, 4}), picture({".GG.", "GRBG", ".GBG", "..G."})));
    scene.set_tint(sprite, {255, 255, 255, 128});
    EXPECT_TRUE(alike(shot(scene).at(2, 1), {0, 0, 128, 128})); // The red part does not show through.
    EXPECT_EQ(renderer->draw(scene.sprites(), pixels(), {.target = &whole}).skipped.size(), 1U);
    whole = Target(*renderer, {1, 1});
    EXPECT_EQ(renderer->draw(scene.sprites(), pixels()).skipped.size(), 1U);
}

TEST_F(Targets, ABadSizeIsRefusedAndOneMayOutliveItsRenderer) {
    EXPECT_TRUE(refused([&] { return Target(*renderer, {0, 4}); }, ErrorCode::invalid_argument, {"0x4"}));
    EXPECT_TRUE(refused([&] { return Target(*renderer, {99'999, 4}); }, ErrorCode::over_limit, {"99999x4"}));
    Target kept(*renderer, {1, 1});
    renderer.reset();
    kept.clear({255, 0, 0, 128});
    EXPECT_TRUE(alike(kept.read().at(0, 0), {128, 0, 0, 128}));
}

TEST_F(Targets, OneDrawShowsParallaxTheWorldAndAHudAndPickingAgrees) {
    for (const YAxis y_axis : {YAxis::down, YAxis::up}) {
        scene = Scene({.y_axis = y_axis});
        scene.configure_layer(-1, {.parallax = {0.25, 1}});
        scene.configure_layer(1, {.fixed_to_screen = true});
        const std::array ids{
            scene.spawn({.sheet = add(picture({"B"})), .position = {250, 0}, .layer = -1}),
            scene.spawn({.sheet = add(picture({"G"})), .position = {1005, 0}}),
            scene.spawn({.sheet = add(picture({"R"})), .position = {3, y_axis == YAxis::up ? 60 : 4}, .layer = 1})};
        scene.restore(scene.snapshot());
        const Camera camera{.viewport = {64, 64}, .center = {1000, 0}, .zoom = 2, .y_axis = y_axis};
        target->clear();
        renderer->draw(scene.sprites(), camera.matrix());
        const Image image = target->read();
        for (const auto& [pixel, color, id] : {std::tuple{Point{33, 33}, blue, ids[0]},
                                               {{43, 33}, green, ids[1]},
                                               {{3, 4}, red, ids[2]},
                                               {{4, 4}, transparent, {}}}) {
            EXPECT_EQ(image.at(pixel.x, pixel.y), color);
            EXPECT_EQ(scene.pick_on_screen(camera, {pixel.x + 0.5, pixel.y + 0.5}), id);
        }
    }
}

TEST_F(Targets, AFlippedFramebufferHoldsTheSamePictureUpsideDown) {
    const SpriteId sprite = scene.spawn({.sheet = add(picture({"RG", "B."})), .scale = {3, 3}});
    Target own(*renderer, {64, 64});
    // Half pixels are ties, which must be broken the same way.
    for (const auto& [y, snap] : {std::pair{5.0, false}, {5.5, false}, {5.5, true}}) {
        scene.set_position(sprite, {7, y});
        renderer->describe_framebuffer({});
        const Image upright = shot(scene, {.snap = snap});
        ASSERT_EQ(upright.at(8, 7), red);

        renderer->describe_framebuffer({.flip_y = true});
        Image flipped = shot(scene, {.snap = snap});
        for (int i = 0; i < 64 * 32; ++i) {
            std::swap(flipped.at(i % 64, i / 64), flipped.at(i % 64, 63 - i / 64));
        }
        EXPECT_TRUE(alike(flipped, upright)) << y << snap;

        own.clear();
        renderer->draw(scene.sprites(), pixels(), {.snap = snap, .target = &own});
        EXPECT_TRUE(alike(own.read(), upright)) << "a Target is not the host's framebuffer";
    }
}

TEST_F(Targets, SixteenFloatsAreReadColumnByColumn) {
    // Two pixels to a unit, with the origin in the middle of the left edge.
    const std::array<float, 16> columns{1 / 16.F, 0, 0, 0, 0, -1 / 16.F, 0, 0, 0, 0, 1, 0, -1, 0, 0, 1};
    scene.spawn({.sheet = add(picture({"R"})), .position = {3, 1}});
    renderer->draw(scene.sprites(), Mat4::from_columns(columns.data()));
    EXPECT_EQ(painted(target->read()), (Rect{6, 34, 2, 2}));
}

} // namespace
} // namespace flipsheet::test
