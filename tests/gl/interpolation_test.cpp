#include "gl/busy_scene.hpp"
#include "gl/gl_fixture.hpp"

#include <flipsheet/scene/crowd.hpp>

#include <numbers>

namespace flipsheet::test {
namespace {

using namespace std::chrono_literals;

class Interpolation : public GlTest {
protected:
    Rect seen(float share) { return painted(shot(scene, {.interpolation = share})); }

    /// As a game's first frame does, after which the scene keeps what its sprites were.
    void begin() {
        scene.update(30ms);
        seen(0);
    }

    Scene scene;
    SheetId block = scene.add_sheet(Sheet(single(filled(4, 2, green))));
    SpriteId sprite = scene.spawn({.sheet = block, .position = {10, 20}});
};

TEST_F(Interpolation, ShowsTheWayWhetherTheGameMovesBeforeOrAfterItsUpdate) {
    begin();
    scene.set_position(sprite, {30, 20});
    scene.update(30ms);
    EXPECT_EQ(seen(0), (Rect{10, 20, 4, 2}));
    EXPECT_EQ(seen(0.25F), (Rect{15, 20, 4, 2}));
    EXPECT_EQ(scene.position(sprite, 0.25F), (Vec2{15, 20}));
    EXPECT_EQ(seen(1), (Rect{30, 20, 4, 2}));
    EXPECT_EQ(seen(0.5F), (Rect{20, 20, 4, 2}));

    scene.update(30ms);
    scene.set_position(sprite, {30, 40});
    EXPECT_EQ(scene.position(sprite, 0.5F), (Vec2{30, 30}));
    EXPECT_EQ(seen(0.5F), (Rect{30, 30, 4, 2}));

    scene.update(30ms);
    EXPECT_EQ(seen(0.5F), (Rect{30, 40, 4, 2})) << "it has come to rest";
}

TEST_F(Interpolation, OfSeveralStepsInOneFrameOnlyTheLastIsShown) {
    begin();
    for (const int x : {20, 30, 50}) {
        scene.set_position(sprite, {x, 20});
        scene.update(30ms);
    }
    EXPECT_EQ(seen(0.5F), (Rect{40, 20, 4, 2}));

    for (const int x : {40, 30, 10}) {
        scene.update(30ms);
        scene.set_position(sprite, {x, 20});
    }
    EXPECT_EQ(scene.position(sprite, 0.5F), (Vec2{20, 20})) << "the game moves after its update";
    EXPECT_EQ(seen(0.5F), (Rect{20, 20, 4, 2}));
    EXPECT_EQ(seen(0.25F), (Rect{25, 20, 4, 2}));
}

TEST_F(Interpolation, ScalesAndHeightsAndTweensAreShownBetween) {
    begin();
    scene.set_height(sprite, 10);
    scene.tween(sprite, {.scale = Vec2{5, 9}, .duration = 60ms});
    scene.update(30ms);
    EXPECT_EQ(seen(0.5F), (Rect{10, 15, 8, 6}));
}

TEST_F(Interpolation, ATurnGoesTheShorterWayAndAMirroringIsAtOnce) {
    constexpr float half_turn = std::numbers::pi_v<float>;
    scene.set_rotation(sprite, half_turn - 0.5F);
    begin();
    scene.set_rotation(sprite, 0.5F - half_turn);
    scene.update(30ms);
    EXPECT_EQ(seen(0.5F), (Rect{6, 18, 4, 2}));

    scene.set_rotation(sprite, 0);
    scene.update(30ms);
    scene.set_scale(sprite, {-1, 1});
    scene.update(30ms);
    EXPECT_EQ(seen(0.5F), (Rect{6, 20, 4, 2}));
}

TEST_F(Interpolation, NeitherATeleportNorANewSpriteNorARestoreStreaks) {
    begin();
    const std::vector<std::byte> saved = scene.snapshot();
    scene.teleport(sprite, {50, 50});
    scene.update(30ms);
    EXPECT_EQ(seen(0.5F), (Rect{50, 50, 4, 2}));

    scene.despawn(sprite);
    const SpriteId next = scene.spawn({.sheet = block});
    scene.set_position(next, {30, 8});
    scene.update(30ms);
    EXPECT_EQ(seen(0.5F), (Rect{30, 8, 4, 2}));

    scene.restore(saved);
    EXPECT_EQ(seen(0.5F), (Rect{10, 20, 4, 2}));
    scene.set_position(sprite, {20, 20});
    scene.update(30ms);
    EXPECT_EQ(seen(0.5F), (Rect{15, 20, 4, 2}));
}

TEST_F(Interpolation, AChildGoesRoundWithItsParent) {
    const SpriteId child = scene.spawn({.sheet = block});
    scene.attach(child, sprite, {.offset = {0, -20}, .inherit = Inherit::position | Inherit::rotation});
    scene.set_visible(sprite, false);
    scene.set_rotation(sprite, 0.5F);
    begin();
    scene.set_rotation(sprite, std::numbers::pi_v<float> - 0.5F);
    scene.set_position(sprite, {30, 20});
    scene.update(30ms);
    EXPECT_EQ(seen(0.5F), (Rect{38, 20, 2, 4}));
    EXPECT_NEAR(scene.position(child, 0.5F).x, 40, 1e-3);
}

TEST_F(Interpolation, AMemberThatTakesAnotherIndexKeepsItsOwnWay) {
    scene.despawn(sprite);
    Crowd crowd(scene);
    crowd.add_decoration({.sheet = block, .offset = {0, 2}});
    crowd.push({.sheet = block, .position = {50, 50}});
    crowd.push({.sheet = block, .position = {10, 10}});
    begin();
    crowd.swap_remove(0);
    crowd.set({.positions = std::array{Vec2{20, 10}}});
    scene.update(30ms);
    EXPECT_EQ(seen(0.5F), (Rect{15, 10, 4, 4}));
}

TEST_F(Interpolation, WhatIsInViewOnlyOnTheWayIsDrawn) {
    scene.set_position(sprite, {-100, 20});
    begin();
    scene.set_position(sprite, {160, 20});
    scene.update(30ms);
    EXPECT_EQ(seen(0.5F), (Rect{30, 20, 4, 2}));
}

TEST_F(Interpolation, ItLeavesABusySceneAsItWas) {
    BusyScene smooth(1);
    BusyScene plain(1);
    for (int frame = 0; frame < 6; ++frame) {
        for (BusyScene* busy : {&smooth, &plain}) {
            busy->change(200);
            busy->move_the_crowd();
            busy->scene.update(30ms);
        }
        const Image between = shot(smooth.scene, {.interpolation = 0.3F});
        const Image expected = shot(plain.scene);
        ASSERT_EQ(smooth.scene.checksum(), plain.scene.checksum());
        ASSERT_TRUE(alike(shot(smooth.scene), expected));
        ASSERT_TRUE(frame > 0 || alike(between, expected)) << "at first, nothing has a past";
    }
}

} // namespace
} // namespace flipsheet::test
