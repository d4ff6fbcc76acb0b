// What tweens do when they meet one another, or the game's own setters.

#include "scene/scene_fixture.hpp"

namespace flipsheet::test {
namespace {

class Interruption : public SceneTest {
protected:
    /// Where the middle of the picture is drawn, which is its pivot.
    [[nodiscard]] Vec2 picture(SpriteId of) const { return scene.bounds(of).value().corners[0] + Vec2{4, 4}; }

    SpriteId sprite = scene.spawn({.sheet = hero, .position = {100, 50}});
    const Tween jump{.height = 24, .duration = 200ms, .yoyo = true};
    /// It is at its furthest, which is 3 of 4 pixels, after 100 ms.
    const Tween shake{.position = Vec2{4, 0}, .duration = 400ms, .shakes = 1};
};

TEST_F(Interruption, AJumpInTheAirGoesOnFromThereAndLands) {
    scene.tween(sprite, jump);
    scene.update(100ms);
    scene.tween(sprite, jump);
    EXPECT_EQ(scene.height(sprite), 12);
    scene.update(100ms);
    EXPECT_EQ(scene.height(sprite), 18);
    scene.restore(scene.snapshot());
    scene.update(50ms);
    EXPECT_EQ(scene.height(sprite), 21);
    scene.update(150ms);
    EXPECT_EQ(scene.height(sprite), 12);
    scene.update(100ms);
    EXPECT_EQ(scene.height(sprite), 0);
}

TEST_F(Interruption, AmountsAreMeasuredFromTheRestingValue) {
    for (int i = 0; i < 5; ++i) {
        scene.tween(sprite, {.scale = Vec2{1, 1}, .duration = 100ms, .yoyo = true, .relative = true});
        scene.update(100ms);
        EXPECT_EQ(scene.transform(sprite).scale, (Vec2{2, 2}));
    }
    scene.tween(sprite, {.scale = Vec2{3, 0}, .duration = 100ms, .relative = true});
    scene.update(1s);
    EXPECT_EQ(scene.transform(sprite).scale, (Vec2{4, 1}));
}

TEST_F(Interruption, AValueThatTheGameSetsIsTheNewRest) {
    scene.tween(sprite, jump);
    scene.update(100ms);
    scene.set_height(sprite, 5);
    scene.tween(sprite, jump);
    scene.update(1s);
    EXPECT_EQ(scene.height(sprite), 5);
}

TEST_F(Interruption, ACancelledJumpLandsAndACancelledPatrolStaysWhereItIs) {
    scene.tween(sprite, jump);
    scene.tween(sprite, {.position = Vec2{200, 50}, .duration = 200ms, .repeat = 0, .yoyo = true});
    scene.update(100ms);
    scene.cancel_tweens(sprite);
    EXPECT_EQ(scene.height(sprite), 0);
    EXPECT_EQ(scene.position(sprite), (Vec2{150, 50}));
}

TEST_F(Interruption, AShakeMovesThePictureAndNotThePosition) {
    const SpriteId child = scene.spawn({.sheet = hero});
    scene.attach(child, sprite, {.offset = {0, 20}});
    const TweenId shaking = scene.tween(sprite, shake);
    scene.update(100ms);
    scene.restore(scene.snapshot());
    scene.set_position(sprite, {200, 50});
    EXPECT_EQ(scene.position(sprite), (Vec2{200, 50}));
    EXPECT_EQ(scene.position(child), (Vec2{200, 70}));
    EXPECT_EQ(picture(sprite), (Vec2{203, 50}));
    EXPECT_EQ(picture(child), (Vec2{203, 70}));
    EXPECT_EQ(scene.pick({206.5, 51}), sprite);
    EXPECT_EQ(scene.pick({198.5, 71}), SpriteId{});

    scene.detach(child);
    scene.cancel_tween(shaking);
    EXPECT_EQ(picture(sprite), (Vec2{200, 50}));
    EXPECT_EQ(picture(child), (Vec2{200, 70}));
}

TEST_F(Interruption, ShakesThatOverlapLeaveNothingBehind) {
    scene.set_tint(sprite, {255, 255, 255, 100});
    for (int i = 0; i < 10; ++i) {
        scene.tween(sprite, {.position = Vec2{4, 2},
                             .scale = Vec2{1, 1},
                             .rotation = 1,
                             .opacity = 0.2F,
                             .height = 3,
                             .duration = 300ms,
                             .shakes = 3});
        scene.update(120ms);
        EXPECT_NE(picture(sprite), (Vec2{100, 50}));
    }
    scene.update(1s);
    EXPECT_EQ(scene.bounds(sprite)->corners[2], (Vec2{104, 54}));
    EXPECT_EQ(scene.tint(sprite).a, 100);
}

TEST_F(Interruption, AShakeGoesWithATweenOfThePosition) {
    scene.tween(sprite, {.position = Vec2{140, 50}, .duration = 400ms});
    scene.tween(sprite, shake);
    scene.update(100ms);
    EXPECT_EQ(picture(sprite), (Vec2{113, 50}));
}

TEST_F(Interruption, AShakeAllRoundLeavesTheLine) {
    scene.tween(sprite, {.position = Vec2{4, 4}, .duration = 400ms, .shakes = 1, .shake_all_round = true});
    scene.update(100ms); // y has swung half of its two times, and x a quarter of its one.
    EXPECT_NEAR(picture(sprite).x, 103, 1e-4);
    EXPECT_NEAR(picture(sprite).y, 50, 1e-4);
}

TEST_F(Interruption, AKnockBackAddsToTheGamesOwnMovement) {
    scene.tween(sprite, {.position = Vec2{-16, 0}, .duration = 160ms, .relative = true});
    for (int step = 1; step <= 20; ++step) {
        scene.set_positions(std::array{sprite}, std::array{scene.position(sprite) + Vec2{0, 1}});
        if (step % 3 == 0) {
            scene.restore(scene.snapshot());
        }
        scene.update(10ms);
        ASSERT_EQ(scene.position(sprite), (Vec2{100 - std::min(step, 16), 50 + step}));
    }
}

TEST_F(Interruption, AHurtFlashLeavesAFadeAlone) {
    for (const Tween& fade :
         {Tween{.opacity = 0, .duration = 500ms}, {.tint = Color{255, 255, 255, 0}, .duration = 500ms}}) {
        scene.set_tint(sprite, white);
        const TweenId fading = scene.tween(sprite, fade);
        scene.tween(sprite, {.tint = Color{255, 0, 0}, .duration = 100ms, .yoyo = true});
        scene.update(100ms);
        EXPECT_EQ(scene.tint(sprite), (Color{255, 0, 0, 204}));
        scene.update(400ms);
        EXPECT_EQ(scene.tint(sprite), (Color{255, 255, 255, 0}));
        EXPECT_EQ(scene.events().back().tween, fading);
    }
}

TEST_F(Interruption, AHitStopAlsoHoldsWhatStartsDuringIt) {
    scene.hit_stop(sprite, 100ms);
    scene.update(40ms);
    scene.restore(scene.snapshot());
    scene.tween(sprite, jump);
    scene.play(sprite, idle);
    scene.update(110ms);
    EXPECT_EQ(scene.height(sprite), 6);
    EXPECT_EQ(scene.playhead(sprite)->position, Time(50ms));
}

TEST_F(Interruption, EachOfManyNamesComesBackInItsEvent) {
    scene.tween(sprite, {.depth = 1, .duration = 5001ms, .name = "long"});
    for (int i = 0; i < 5000; ++i) {
        scene.tween(sprite, {.height = 1, .duration = 1ms, .name = std::to_string(i)});
        scene.update(1ms);
        ASSERT_EQ(scene.events().back().marker, std::to_string(i));
    }
    scene.update(1ms);
    EXPECT_EQ(scene.events().back().marker, "long");
}

} // namespace
} // namespace flipsheet::test
