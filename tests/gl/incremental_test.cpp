// A scene and a renderer remember much from one frame to the next. None of that may show.

#include "gl/busy_scene.hpp"
#include "gl/gl_fixture.hpp"

namespace flipsheet::test {
namespace {

using namespace std::chrono_literals;

class Incremental : public GlTest, public testing::WithParamInterface<std::uint32_t> {
protected:
    Image seen(Renderer& through, const Scene& scene, int view) {
        target->clear();
        stats = through.draw(scene.sprites(), cameras[view], {.view = view});
        return target->read();
    }

    /// A frame may change nothing, one thing or most things.
    void play_a_frame() {
        Dice& dice = busy.dice;
        busy.change(std::array{0, 1, 5, 300}[dice.below(4)]);
        if (dice.one_in(3)) {
            busy.move_the_crowd();
        }
        if (dice.one_in(12)) {
            busy.reload();
        }
        if (!dice.one_in(4)) {
            busy.scene.update(dice.between(5, 60) * 1ms);
        }
        Camera& camera = cameras[0];
        if (dice.one_in(8)) {
            camera.center = busy.any_point();
            camera.zoom = dice.one_in(2) ? 1 : 0.6F;
            camera.rotation = dice.one_in(3) ? 0.4F : 0;
        } else if (!dice.one_in(3)) {
            camera.center += {dice.between(-9, 9), dice.between(-9, 9)};
        }
    }

    void expect_the_same_searches(Scene& fresh) {
        std::array<std::vector<SpriteId>, 2> found;
        for (int i = 0; i < 40; ++i) {
            const Vec2 point = busy.any_point();
            const Bounds area{point, point + Vec2{40, 25}};
            const LayerRange layers{busy.dice.between(-2, 0), busy.dice.between(0, 3)};
            const std::string_view box = i % 4 == 0 ? "hurt" : "";
            ASSERT_EQ(busy.scene.pick(point), fresh.pick(point));
            ASSERT_EQ(busy.scene.pick_area(area), fresh.pick_area(area));
            busy.scene.query_circle(point, 20, found[0], {layers, busy.scene.name_id(box)});
            fresh.query_circle(point, 20, found[1], {layers, fresh.name_id(box)});
            ASSERT_EQ(found[0], found[1]);
            hits += found[0].size();
        }
    }

    BusyScene busy{GetParam()};
    std::array<Camera, 2> cameras{Camera{.viewport = {160, 120}, .center = {300, 300}},
                                  Camera{.viewport = {160, 120}, .center = {350, 350}, .zoom = 0.15F}};
    std::size_t hits = 0;
};

TEST_P(Incremental, ABusySceneGivesWhatARestoredOneDoesWithAFreshRenderer) {
    use_target({.size = {160, 120}, .depth = GetParam() % 2 == 0});
    for (int frame = 1; frame <= 30; ++frame) {
        SCOPED_TRACE(frame);
        play_a_frame();
        // The second camera sees everything, and misses some frames.
        const int views = frame % 3 == 0 || busy.dice.one_in(2) ? 2 : 1;
        std::vector<Image> drawn;
        for (int view = 0; view < views; ++view) {
            drawn.push_back(seen(*renderer, busy.scene, view));
            ASSERT_GT(stats.sprites, view == 0 ? 50U : 6000U);
        }
        if (frame % 3 != 0) {
            continue;
        }
        Scene fresh;
        BusyContent(fresh).reload(busy.version);
        fresh.restore(busy.scene.snapshot());
        ASSERT_EQ(fresh.checksum(), busy.scene.checksum());
        Renderer fresh_renderer(host::Context::loader());
        for (int view = 0; view < views; ++view) {
            ASSERT_TRUE(alike(drawn[view], seen(fresh_renderer, fresh, view))) << "view " << view;
        }
        ASSERT_NO_FATAL_FAILURE(expect_the_same_searches(fresh));
    }
    EXPECT_GT(hits, 1000U);
}

INSTANTIATE_TEST_SUITE_P(Seeds, Incremental, testing::Range(0U, 4U));

} // namespace
} // namespace flipsheet::test
