#include "scene/scene_fixture.hpp"

#include <flipsheet/scene/crowd.hpp>

namespace flipsheet::test {
namespace {

class Tweens : public SceneTest {
protected:
    SpriteId coin = scene.spawn({.sheet = hero, .position = {10, 20}});

    float x_after(Time step) {
        scene.update(step);
        return scene.position(coin).x;
    }
};

TEST_F(Tweens, OneMovesByItsEasingAndLandsExactlyWithAnEvent) {
    const TweenId id =
        scene.tween(coin, {.position = Vec2{110.1F, 20}, .duration = 400ms, .ease = Ease::in_quad, .name = "fly"});
    EXPECT_FLOAT_EQ(x_after(200ms), 10 + 100.1F / 4);
    EXPECT_TRUE(scene.tweening(id) && scene.tweening(coin));
    EXPECT_EQ(x_after(1s), 110.1F);
    EXPECT_EQ(events_in(scene), (SceneEvents{{coin, 0, {}, EventKind::tween_finished, "fly", 1, 200ms, 200ms, id}}));
    EXPECT_FALSE(scene.tweening(id) || scene.tweening(coin));
}

TEST_F(Tweens, TheLongestIsExactToTheTick) {
    scene.tween(coin, {.position = Vec2{110, 20}, .duration = std::chrono::days(100)});
    for (int tenth = 1; tenth < 10; ++tenth) {
        EXPECT_FLOAT_EQ(x_after(std::chrono::days(10)), static_cast<float>(10 + 10 * tenth));
    }
    scene.update(std::chrono::days(10) - Time{1});
    EXPECT_TRUE(scene.tweening(coin));
    scene.update(Time{1});
    EXPECT_FALSE(scene.tweening(coin));
}

TEST_F(Tweens, EveryPropertyMovesAndNoOtherDoes) {
    scene.set_effects(coin, {.outline = white, .palette_row = 2, .custom = {1, 2, 3, 4}});
    scene.tween(coin, {.scale = Vec2{3, 5},
                       .rotation = 2,
                       .tint = Color{55, 155, 255},
                       .opacity = 0,
                       .flash = Color{200, 0, 0, 100},
                       .depth = -8,
                       .height = 6,
                       .custom = {{{}, 10}},
                       .duration = 2s});
    scene.update(1s);
    EXPECT_EQ(scene.transform(coin), (Transform{{10, 20}, {2, 3}, 1}));
    EXPECT_EQ(scene.tint(coin), (Color{155, 205, 255, 128}));
    EXPECT_EQ(scene.effects(coin), (Effects{{200, 0, 0, 50}, white, 2, {1, 6, 3, 4}}));
    EXPECT_EQ(Vec2(scene.depth(coin), scene.height(coin)), Vec2(-4, 3));
}

TEST_F(Tweens, AnAmountIsAddedToTheValueAtTheEndOfTheDelay) {
    scene.tween(coin, {.position = Vec2{8, 0}, .duration = 1s, .delay = 1s, .relative = true});
    EXPECT_EQ(x_after(500ms), 10);
    scene.set_position(coin, {100, 0});
    EXPECT_EQ(x_after(1s), 104);
}

TEST_F(Tweens, RepeatsAndYoyosAreCountedByArithmetic) {
    scene.tween(coin, {.position = Vec2{18, 20}, .duration = 1s, .repeat = 2});
    EXPECT_EQ(x_after(1s), 10);
    EXPECT_EQ(x_after(1s), 18);
    scene.tween(coin, {.position = Vec2{26, 20}, .duration = 1s, .repeat = 0, .yoyo = true});
    EXPECT_EQ(x_after(1250ms), 24);
    EXPECT_EQ(x_after(std::chrono::years(100) + 250ms), 22);
    scene.tween(coin, {.position = Vec2{0, 0}, .duration = 1s, .yoyo = true});
    EXPECT_EQ(x_after(5s), 18) << "where the one that it interrupted was at rest";
}

TEST_F(Tweens, ASequenceFollowsItsKeyframesThereAndBack) {
    scene.tween_sequence(coin, {.steps = {{.position = Vec2{20, 0}, .duration = 1s},
                                          {.rotation = 1, .duration = 2s, .with_previous = true},
                                          {.position = Vec2{40, 0}, .duration = 1s, .relative = true, .name = "last"}},
                                .yoyo = true});
    std::vector<float> path;
    while (scene.tweening(coin)) {
        path.push_back(x_after(500ms));
    }
    EXPECT_EQ(path, (std::vector<float>{15, 20, 20, 20, 40, 60, 40, 20, 20, 20, 15, 10}));
    EXPECT_EQ(scene.transform(coin).rotation, 0);
    EXPECT_EQ(scene.events()[0].marker, "last");
}

TEST_F(Tweens, AShakeDiesAwayAndEndsWhereItBegan) {
    scene.tween(coin, {.position = Vec2{8, 0}, .duration = 800ms, .shakes = 2});
    const auto shake_after = [this, rest = scene.bounds(coin)->corners[0].x](Time time) {
        scene.update(time);
        return scene.bounds(coin)->corners[0].x - rest;
    };
    EXPECT_NEAR(shake_after(100ms), 8 * 0.875, 1e-5);
    EXPECT_NEAR(shake_after(200ms), -8 * 0.625, 1e-5);
    EXPECT_EQ(shake_after(1s), 0);
}

TEST_F(Tweens, TheLaterTweenTakesAPropertyAndASetterLastsUntilTheNextUpdate) {
    const TweenId first = scene.tween(coin, {.position = Vec2{50, 20}, .rotation = 4, .duration = 4s});
    scene.set_position(coin, {-1, -1});
    EXPECT_EQ(x_after(1s), 20);
    const TweenId second = scene.tween(coin, {.position = Vec2{0, 20}, .duration = 2s, .delay = 1s});
    EXPECT_EQ(x_after(2s), 15);
    EXPECT_EQ(scene.transform(coin).rotation, 3);
    scene.set_position(coin, {100, 0});
    scene.tween(coin, {.position = Vec2{0, 0}, .duration = 1s});
    EXPECT_TRUE(scene.tweening(first) && !scene.tweening(second));
    EXPECT_EQ(x_after(500ms), 50);
}

TEST_F(Tweens, CancellingStopsWhereItIsAndFinishingJumpsToTheEnd) {
    const TweenId id = scene.tween(coin, {.position = Vec2{20, 20}, .duration = 1s});
    scene.update(500ms);
    scene.cancel_tween(id);
    EXPECT_EQ(x_after(1s), 15);
    EXPECT_TRUE(scene.events().empty());
    scene.finish_tween(scene.tween(
        coin, {.position = Vec2{1, 0}, .duration = 1s, .delay = 1s, .relative = true, .despawn_at_end = true}));
    EXPECT_EQ(scene.position(coin).x, 16);
    scene.update(0s);
    EXPECT_EQ(scene.events().size(), 1U);
    EXPECT_FALSE(scene.contains(coin));
}

TEST_F(Tweens, TheyObeyGroupsHitStopAndTheTimeScale) {
    scene.set_group(coin, 1);
    scene.set_group_scale(1, 2);
    scene.set_time_scale(coin, 0.25);
    scene.tween(coin, {.position = Vec2{18, 20}, .duration = 1s});
    scene.hit_stop(coin, 1s);
    EXPECT_EQ(x_after(500ms), 10);
    EXPECT_EQ(x_after(1s), 14);
    scene.set_group_paused(1, true);
    EXPECT_EQ(x_after(1s), 14);
    scene.set_group_paused(1, false);
    scene.update(5s);
    EXPECT_EQ(scene.events()[0].first, 1s);
}

TEST_F(Tweens, DespawningEndsTheEventsOfTheSpriteAndOfWhatIsAttached) {
    scene.play(coin, run); // A marker at 200 ms, and then every 400.
    const SpriteId child = scene.spawn({.clip = run});
    scene.attach(child, coin);
    scene.tween(child, {.duration = 800ms});
    scene.tween(coin, {.duration = 700ms, .despawn_at_end = true});
    scene.update(1400ms);
    ASSERT_EQ(scene.events().size(), 3U);
    EXPECT_EQ(scene.events()[0].count, 2);
    EXPECT_EQ(scene.events()[1].kind, EventKind::tween_finished);
    EXPECT_EQ(scene.events()[2].count, 2);
    EXPECT_EQ(scene.size(), 0U);
}

TEST_F(Tweens, WhenACrowdLosesItsLastMemberTheOthersKeepTheirOwn) {
    Crowd crowd(scene);
    crowd.push({.sheet = fire, .position = {7, 7}});
    for (int i = 0; i < 2; ++i) {
        scene.tween(crowd.push({.sheet = fire}), {.position = Vec2{8, 0}, .duration = 1s});
    }
    stacking(scene); // Like a draw, this ends a round of changes.
    scene.update(250ms);
    crowd.swap_remove(2);
    scene.update(250ms);
    EXPECT_EQ(scene.position(crowd[0]), (Vec2{7, 7}));
    EXPECT_EQ(scene.position(crowd[1]), (Vec2{4, 0}));
}

TEST_F(Tweens, OnAnAttachedSpriteTheyChangeTheLocalValue) {
    const SpriteId sword = scene.spawn({.sheet = fire});
    scene.set_rotation(coin, 1);
    scene.attach(sword, coin);
    const TweenId swing = scene.tween(sword, {.rotation = 2, .duration = 1s});
    scene.update(250ms);
    EXPECT_EQ(scene.local(sword).rotation, 0.5F);
    EXPECT_EQ(scene.transform(sword).rotation, 1.5F);
    scene.detach(sword);
    EXPECT_FALSE(scene.tweening(swing));
}

TEST(TweenMisuse, ABadValueOrAStaleHandleChangesNothingAndIsTold) {
    std::vector<std::string> told;
    Scene scene({.on_misuse = [&](std::string_view message) { told.emplace_back(message); }});
    const SpriteId id = scene.spawn({.sheet = scene.add_sheet(hero_art())});
    const TweenId over = scene.tween(id, {});
    scene.update(0s);
    const std::uint64_t before = scene.checksum();
    const SpriteId stale{id.index, id.generation + 2};
    const Tween endless{.rotation = 1, .duration = 1s, .repeat = 0};
    const std::vector<std::pair<std::function<void()>, std::string_view>> mistakes{
        {[&] { scene.tween(stale, {}); }, "tween: the sprite's id"},
        {[&] { scene.tween(id, {.rotation = not_a_number}); }, "tween: a value"},
        {[&] { scene.tween(id, {.duration = -1s}); }, "tween: a time"},
        {[&] { scene.tween_sequence(id, {}); }, "tween_sequence: the sequence has no"},
        {[&] {
             scene.tween_sequence(id, {{endless, {}}});
         },
         "tween_sequence: a time"},
        {[&] {
             scene.tween_sequence(id, {{endless, {.rotation = 2, .with_previous = true}}});
         },
         "tween_sequence: a value"},
        {[&] { scene.cancel_tween(over); }, "cancel_tween: the tween has finished"},
        {[&] { scene.finish_tween(over); }, "finish_tween: the tween has finished"},
        {[&] { scene.cancel_tweens(stale); }, "cancel_tweens: the sprite's id"},
        {[&] { scene.set_height(id, not_a_number); }, "set_height: the height"},
        {[&] {
             scene.set_pivot(id, Vec2{not_a_number, 0});
         },
         "set_pivot: the pivot"},
        {[&] {
             scene.set_panel(id, Panel{.size = Vec2{-1, 1}});
         },
         "set_panel: the size"},
        {[&] { scene.set_local(id, {}); }, "set_local: the sprite is not attached"},
        {[&] { scene.set_depth(id, not_a_number); }, "set_depth: the depth"},
        {[&] { scene.set_time_scale(id, -1); }, "set_time_scale: the scale"},
        {[&] { scene.trigger(id, "hit", -1s); }, "trigger: the lifetime"},
        {[&] { scene.clear_trigger(id, "hit"); }, "clear_trigger: a sprite of"}};
    for (const auto& [mistake, words] : mistakes) {
        told.assign(1, "");
        mistake();
        EXPECT_TRUE(told.size() == 2 && told[1].starts_with(words) && scene.checksum() == before)
            << words << ": " << told.back();
    }
    int started = 0;
    while (scene.tween(id, {.duration = 1s})) {
        ++started;
    }
    EXPECT_EQ(started, 256);
}

} // namespace
} // namespace flipsheet::test
