// What a program gets that does nothing special.

#include "gl/gl_fixture.hpp"

namespace flipsheet::test {
namespace {

using Defaults = GlTest;

TEST_F(Defaults, ACutOutLayerShowsThoughTheHostNeverClearsItsDepthBuffer) {
    use_target({.size = {64, 64}, .depth = true});
    glDisable(GL_DEPTH_TEST);
    Scene scene;
    scene.configure_layer(0, {.blend = Blend::cutout});
    scene.spawn({.sheet = scene.add_sheet(row_of_frames(1)), .position = {4, 4}});
    for (int frame = 0; frame < 2; ++frame) {
        glClear(GL_COLOR_BUFFER_BIT);
        renderer->draw(scene.sprites(), pixels());
        EXPECT_EQ(painted(target->read()), (Rect{0, 0, 8, 8}));
    }
}

TEST_F(Defaults, APanelsOutlineIsOnePixelWideAndGoesRoundTheWhole) {
    Scene scene;
    const SpriteId box = scene.spawn({.sheet = scene.add_sheet(Sheet(single(filled(3, 3, red)))), .position = {2, 2}});
    scene.set_outline(box, green);
    const Image expected = picture({"..........", "..GGGGGG..", ".GRRRRRRG.", ".GRRRRRRG.", ".GRRRRRRG.", ".GRRRRRRG.",
                                    "..GGGGGG..", ".........."});
    for (const Fill fill : {Fill::stretch, Fill::tile}) {
        for (const Borders borders : {Borders{}, Borders{1, 1, 1, 1}}) {
            scene.set_panel(box, Panel{.size = Vec2{6, 4}, .borders = borders, .edges = fill, .center = fill});
            EXPECT_TRUE(alike(crop(shot(scene), {0, 0, 10, 8}), expected));
        }
    }
}

TEST_F(Defaults, TheSpriteThatAPixelCameraFollowsHoldsStill) {
    for (const YAxis axis : {YAxis::down, YAxis::up}) {
        Scene scene({.y_axis = axis});
        const SpriteId hero = scene.spawn({.sheet = scene.add_sheet(row_of_frames(1, 3))});
        PixelCamera view{.picture = {16, 15}, .window = target->size(), .y_axis = axis};
        Target small(*renderer, view.target_size());
        std::optional<Rect> first;
        for (int step = -12; step < 12; ++step) {
            scene.set_position(hero, Vec2{1.25, 1.0 / 3} * static_cast<float>(step));
            view.follow(scene.position(hero));
            small.clear();
            target->clear();
            renderer->draw(scene.sprites(), view.camera(), {.target = &small});
            renderer->present(small, view, transparent);
            first = first.value_or(painted(target->read()));
            EXPECT_EQ(painted(target->read()), first) << step;
        }
        EXPECT_EQ(first.value_or(Rect{}).width, 12);
    }
}

} // namespace
} // namespace flipsheet::test
