// A particle effect is a clip like any other. Where its particles are drawn is in gl/particles_test.cpp.

#include "scene/combat_script.hpp"
#include "scene/scene_fixture.hpp"

#include <flipsheet/scene/crowd.hpp>

namespace flipsheet::test {
namespace {

Sheet sparks_art() {
    Sheet art = row_of_frames(2);
    art.name = "sparks";
    art.add_clip({.name = "spark", .frames = {0, 1}, .durations = {100ms}});
    art.add_effect({"fire", {{.clip = "spark", .rate = 100'000, .life = {200ms, 500ms}, .speed = {20, 60}}}});
    art.add_effect({"bang",
                    {{.clip = "spark", .bursts = {{50}, {5, 100ms}}, .life = {300ms}},
                     {.clip = "spark", .rate = 10, .delay = 50ms, .duration = 200ms, .life = {100ms}}}});
    return art;
}

class ParticleEffects : public SceneTest {
protected:
    static testing::AssertionResult is_refused(const Emitter& emitter, ErrorCode code, std::string_view words) {
        Sheet art = sparks_art();
        const int frames = art.frame_count();
        const testing::AssertionResult result = refused(
            [&] {
                art.add_effect({"more", {emitter}});
            },
            code, {"'more'", words});
        EXPECT_EQ(art.frame_count(), frames);
        return result;
    }

    SheetId sparks = scene.add_sheet(sparks_art());
    ClipId flames = scene.clip(sparks, "fire");
    ClipId bang = scene.clip(sparks, "bang");
};

TEST_F(ParticleEffects, OneThatEndsDespawnsWhenItsLastParticleMayDie) {
    const SpriteId id = scene.spawn({.clip = bang, .play = {.despawn_at_end = true}});
    scene.update(399ms);
    EXPECT_TRUE(scene.contains(id));
    scene.update(1s);
    EXPECT_EQ(events_in(scene), (SceneEvents{{id, 0, bang, EventKind::finished, {}, 1, 1ms, 1ms}}));
    EXPECT_FALSE(scene.contains(id));
}

TEST_F(ParticleEffects, OneThatIsReleasedEndsOneLifeLaterWhereverItWas) {
    for (const Time wait : {Time(10ms), Time(1234ms), Time(1h)}) {
        const SpriteId id = scene.spawn({.clip = flames});
        scene.update(wait);
        scene.release(id);
        scene.update(499ms);
        scene.release(id);
        EXPECT_FALSE(scene.finished(id));
        scene.update(1ms);
        EXPECT_TRUE(scene.finished(id));
    }
}

TEST_F(ParticleEffects, ASpriteHasPicturesAgainWhenItPlaysThemAndParticlesAreNeverFound) {
    const SpriteId id = scene.spawn({.clip = bang});
    scene.queue(id, scene.clip(sparks, "spark"));
    scene.update(150ms);
    Ids found;
    scene.query_circle({}, 50, found);
    EXPECT_EQ(found, Ids{});
    EXPECT_EQ(stacking(scene), Ids{});
    EXPECT_FALSE(scene.pick({}));
    scene.update(1s);
    EXPECT_EQ(scene.pick({}), id);
    scene.play(id, flames);
    EXPECT_FALSE(scene.pick({}));
}

TEST_F(ParticleEffects, ASnapshotHoldsAnEmitterInAFewHundredBytesHoweverItHasMoved) {
    const std::size_t empty = scene.snapshot().size();
    const SpriteId id = scene.spawn({.clip = flames});
    for (int frame = 0; frame < 200; ++frame) {
        scene.set_position(id, {frame * frame % 97, frame % 13});
        scene.update(7ms);
        ASSERT_LT(scene.snapshot().size() - empty, 700U);
    }
    scene.release(id);
    const std::vector<std::byte> saved = scene.snapshot();
    scene.update(100ms);
    const std::uint64_t later = scene.checksum();
    scene.restore(saved);
    EXPECT_EQ(scene.snapshot(), saved);
    scene.update(100ms);
    EXPECT_EQ(scene.checksum(), later);
}

TEST_F(ParticleEffects, SplittingAnUpdateChangesNothingWhateverMovesTheEmitter) {
    const SpriteId walked = scene.spawn({.clip = flames});
    const SpriteId flown = scene.spawn({.clip = flames});
    const SpriteId lit_later = scene.spawn({.clip = die});
    const SpriteId holder = scene.spawn({.clip = idle});
    scene.attach(scene.spawn({.clip = flames}), holder, {.socket = "hand"});
    scene.queue(lit_later, flames);
    scene.set_time_scale(flown, 0.7);
    scene.hit_stop(walked, 90ms);
    for (const SpriteId id : {flown, lit_later, holder}) {
        scene.tween(id, {.position = Vec2{300, 90}, .rotation = 2, .duration = 900ms, .ease = Ease::in_out_back});
    }
    Dice dice(5);
    for (int round = 0; round < 30; ++round) {
        scene.set_position(walked, {dice.below(100), dice.below(100)});
        const std::vector<std::byte> before = scene.snapshot();
        const Time whole{dice.between(1, 100'000'000)};
        scene.update(whole);
        const std::uint64_t at_once = scene.checksum();
        scene.restore(before);
        const Time part = whole * dice.below(5) / 4;
        scene.update(part);
        scene.update(whole - part);
        ASSERT_EQ(scene.checksum(), at_once) << round;
    }
}

TEST(ParticleStages, TheEventsOfAnUpdateAreTheSameWhetherOrNotAnEmitterIsMoving) {
    std::array<Scene, 2> scenes;
    for (Scene& scene : scenes) {
        CombatScript(scene, Script::pinned_seed).run(1500);
        const SheetId sparks = scene.add_sheet(&scene == scenes.data() ? sparks_art() : row_of_frames(1));
        const SpriteId id = scene.spawn(&scene == scenes.data() ? SpriteDesc{.clip = scene.clip(sparks, "fire")}
                                                                : SpriteDesc{.sheet = sparks});
        scene.tween(id, {.position = Vec2{9, 9}, .duration = 1s, .repeat = 0});
    }
    std::size_t count = 0;
    for (const Time step : {Time(3ms), Time(40ms), Time(700ms), Time(5s), Time(2min)}) {
        scenes[0].update(step);
        scenes[1].update(step);
        ASSERT_EQ(events_in(scenes[0]), events_in(scenes[1])) << step.count();
        count += scenes[0].events().size();
    }
    EXPECT_GT(count, 100U);
}

TEST_F(ParticleEffects, WhatIsPastALimitOrMakesNoSenseIsRefused) {
    constexpr ErrorCode limit = ErrorCode::over_limit;
    constexpr ErrorCode wrong = ErrorCode::invalid_argument;
    EXPECT_TRUE(is_refused({.clip = "spark", .rate = 1e8}, limit, "rate is above"));
    EXPECT_TRUE(is_refused({.clip = "spark", .rate = 1, .life = {61s}}, limit, "life is above"));
    EXPECT_TRUE(is_refused({.clip = "spark", .rate = 1e6, .life = {5s}}, limit, "4,194,304"));
    EXPECT_TRUE(is_refused({.clip = "spark", .bursts = {{1, 2h}}}, limit, "burst's time"));
    EXPECT_TRUE(is_refused({.clip = "spark"}, wrong, "neither a rate nor a burst"));
    EXPECT_TRUE(is_refused({.clip = "spark", .rate = not_a_number}, wrong, "rate"));
    EXPECT_TRUE(is_refused({.clip = "spark", .rate = 1, .life = {2s, 1s}}, wrong, "shorter end first"));
    EXPECT_TRUE(is_refused({.clip = "spark", .rate = 1, .speed = {0, not_a_number}}, wrong, "speed"));
    EXPECT_TRUE(is_refused({.clip = "spark", .rate = 1, .drag = -1}, wrong, "drag"));
    EXPECT_TRUE(is_refused({.clip = "fire", .rate = 1}, wrong, "no particle can play"));
    EXPECT_TRUE(is_refused({.clip = "spork", .rate = 1}, ErrorCode::unknown_name, "spork"));
    const int effect_frame = scene.clip(bang).desc().frames[0];
    EXPECT_TRUE(refused(
        [&] {
            return scene.add_clip(sparks, {.name = "both", .frames = {0, effect_frame}, .fps = 1});
        },
        wrong, {"mixes"}));
    EXPECT_TRUE(refused([&] { return Crowd(scene).add_decoration({.clip = bang}); }, wrong, {"only a sprite"}));
}

} // namespace
} // namespace flipsheet::test
