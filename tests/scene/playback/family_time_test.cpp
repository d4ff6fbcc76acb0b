#include "scene/scene_fixture.hpp"

namespace flipsheet::test {
namespace {

class FamilyTime : public SceneTest {
protected:
    FamilyTime() {
        scene.attach(cape, parent);
        scene.attach(clasp, cape);
    }
    [[nodiscard]] Time played(SpriteId id) const { return scene.playhead(id).value().position; }

    SpriteId parent = scene.spawn({.clip = idle});
    SpriteId cape = scene.spawn({.clip = idle});
    SpriteId clasp = scene.spawn({.clip = idle});
};

TEST_F(FamilyTime, ScalesMultiplyDownTheFamilyUntilItIsBrokenUp) {
    scene.set_time_scale(parent, 0.25);
    scene.set_time_scale(clasp, 2);
    scene.restore(scene.snapshot());
    scene.update(80ms);
    EXPECT_EQ(played(cape), Time(20ms));
    EXPECT_EQ(played(clasp), Time(40ms));
    scene.detach(cape);
    EXPECT_EQ(scene.time_scale(cape), Speed{1});
    EXPECT_EQ(scene.time_scale(clasp), Speed{2});
}

TEST_F(FamilyTime, AChildIsInItsParentsGroupUnlessItHasItsOwn) {
    scene.set_group(clasp, 2);
    scene.set_group(parent, 1);
    scene.set_group_paused(1, true);
    scene.restore(scene.snapshot());
    scene.update(80ms);
    EXPECT_EQ(played(cape), Time::zero());
    EXPECT_EQ(played(clasp), Time(80ms));
    scene.attach(cape, parent, {.inherit = Inherit::usual & ~Inherit::time});
    EXPECT_EQ(scene.group(cape), 0);
}

TEST_F(FamilyTime, APlayheadIsFreshUntilAnUpdateRunsWhicheverGroupItIsIn) {
    scene.set_group_paused(1, true);
    const SpriteId spark = scene.spawn({.clip = idle, .group = 1, .play = {.offset = 10ms}});
    scene.update(5ms);
    EXPECT_TRUE(scene.playhead(spark)->fresh);
    scene.set_group(spark, 0);
    EXPECT_TRUE(scene.playhead(spark)->fresh);
    scene.update(5ms);
    EXPECT_FALSE(scene.playhead(spark)->fresh);
    scene.set_group(spark, 1);
    EXPECT_FALSE(scene.playhead(spark)->fresh);
    scene.restore(scene.snapshot());
    EXPECT_FALSE(scene.playhead(spark)->fresh);
}

TEST_F(FamilyTime, AHitStopFreezesChildrenAndThoseThatJoinThem) {
    scene.hit_stop(parent, 50ms);
    const SpriteId spark = scene.spawn({.clip = idle});
    scene.attach(spark, clasp);
    scene.update(80ms);
    EXPECT_EQ(played(clasp), Time(30ms));
    EXPECT_EQ(played(spark), Time(30ms));
}

TEST_F(FamilyTime, AChildFadesWithItsParent) {
    scene.tween(parent, {.opacity = 0, .duration = 100ms});
    scene.update(80ms);
    EXPECT_EQ(scene.tint(clasp), (Color{255, 255, 255, 51}));
}

using Blows = SceneTest;

TEST_F(Blows, EachMarkerHasTheBoxOfItsOwnFrameHoweverLongTheUpdate) {
    Sheet art = row_of_frames(4);
    art.add_clip({.name = "slash",
                  .frames = {0, 1, 2, 3},
                  .durations = {40ms},
                  .repeat = 1,
                  .markers = {{"strike", 1}, {"strike", 2}}});
    art.set_box("hit", 1, {1, 0, 2, 2});
    art.set_box("hit", 2, {5, 0, 2, 2});
    const ClipId slash = scene.clip(scene.add_sheet(art), "slash");
    for (const auto step : {10ms, 130ms, 1000ms}) {
        const SpriteId blade =
            scene.spawn({.clip = slash, .position = {100, 0}, .flip_x = true, .play = {.despawn_at_end = true}});
        std::vector<float> lefts;
        while (scene.contains(blade)) {
            scene.update(step);
            for (const Event& event : scene.events()) {
                if (const std::optional<Box> hit = scene.box(event, "hit")) {
                    lefts.push_back(hit->bounds().low.x);
                }
            }
        }
        EXPECT_EQ(lefts, (std::vector<float>{101, 97})) << "the pivot is 4 pixels in; step " << step.count();
    }
}

} // namespace
} // namespace flipsheet::test
