#include "scene/scene_fixture.hpp"

namespace flipsheet::test {
namespace {

using Playing = SceneTest;

TEST_F(Playing, TheCurrentClipIsNotRestartedByPlay) {
    const SpriteId sprite = scene.spawn({.clip = run});
    for (int i = 0; i < 25; ++i) {
        EXPECT_TRUE(scene.play(sprite, run));
        scene.update(10ms);
    }
    EXPECT_EQ(scene.frame(sprite), 7);
}

TEST_F(Playing, AFinishedClipStaysFinishedUntilItIsRestarted) {
    const SpriteId sprite = scene.spawn({.clip = die});
    for (int i = 0; i < 10; ++i) {
        scene.play(sprite, "die");
        scene.update(100ms);
    }
    EXPECT_TRUE(scene.finished(sprite));
    EXPECT_EQ(scene.frame(sprite), 11);
    scene.restart(sprite);
    EXPECT_EQ(scene.frame(sprite), 9);
    scene.update(150ms);
    EXPECT_TRUE(scene.in_window(sprite, "falling"));
    EXPECT_EQ(scene.progress(sprite), 0.5);
    scene.play(sprite, idle);
    EXPECT_FALSE(scene.in_window(sprite, "falling"));
}

TEST_F(Playing, ASwitchShowsAtOnceAlsoInAnswerToALoop) {
    const SpriteId sprite = scene.spawn({.clip = idle, .user = 77, .report_loops = true});
    scene.update(550ms);
    ASSERT_EQ(events_in(scene), (SceneEvents{{sprite, 77, idle, EventKind::looped, {}, 1, 300ms, 300ms}}));
    EXPECT_EQ(scene.frame(sprite), 2);
    scene.play(scene.events()[0].sprite, run);
    EXPECT_EQ(scene.frame(sprite), 5);
}

TEST_F(Playing, OneSpriteEndingDoesNotHoldUpAnother) {
    const SpriteId first = scene.spawn({.clip = die, .play = {.despawn_at_end = true}});
    const SpriteId second = scene.spawn({.clip = run});
    scene.update(350ms);
    EXPECT_FALSE(scene.contains(first));
    EXPECT_EQ(scene.frame(second), 8);
    EXPECT_EQ(events_in(scene), (SceneEvents{{first, 0, die, EventKind::finished, {}, 1, 300ms, 300ms},
                                             {second, 0, run, EventKind::marker, "step", 1, 200ms, 200ms}}));
}

TEST_F(Playing, AStillSpriteGainsAndLosesAClip) {
    const SpriteId sprite = scene.spawn({.sheet = hero, .frame = 4});
    EXPECT_FALSE(scene.playhead(sprite));
    EXPECT_FALSE(scene.play(sprite, "burn"));
    scene.play(sprite, burn);
    scene.update(60ms);
    EXPECT_EQ(std::pair(scene.sheet_of(sprite), scene.frame(sprite)), std::pair(fire, 2));
    scene.stop(sprite, Stop::restore);
    EXPECT_EQ(std::pair(scene.sheet_of(sprite), scene.frame(sprite)), std::pair(hero, 4));
    scene.play(sprite, run, {.offset = 150ms});
    scene.stop(sprite);
    scene.update(1s);
    EXPECT_EQ(scene.frame(sprite), 6);
    scene.set_frame(sprite, 3);
    scene.set_frame(sprite, 12);
    EXPECT_EQ(scene.frame(sprite), 3);
}

TEST_F(Playing, BadHandlesAndNumbersChangeNothing) {
    const SpriteId stale = scene.spawn({.clip = run});
    scene.despawn(stale);
    const SpriteId sprite = scene.spawn({.clip = run});
    ASSERT_EQ(sprite.index, stale.index);
    const std::uint64_t before = scene.checksum();
    for (const SpriteId bad : {stale, SpriteId{}, SpriteId{5, 1}, SpriteId{0, stale.generation + 1}}) {
        scene.play(bad, idle);
        scene.set_position(bad, {1, 1});
        scene.set_positions(std::array{bad}, std::array{Vec2{1, 1}});
        scene.set_tint(bad, transparent);
        scene.hit_stop(bad, 1s);
        scene.attach(sprite, bad);
        scene.despawn(bad);
        EXPECT_EQ(scene.frame(bad), -1);
    }
    scene.update(-5ms);
    scene.update(std::chrono::duration<float>(not_a_number));
    scene.set_speed(sprite, not_a_number);
    scene.set_rotation(sprite, not_a_number);
    scene.set_depth(sprite, not_a_number);
    scene.set_group(sprite, 256);
    scene.set_group_scale(0, -1);
    EXPECT_FALSE(scene.play(sprite, ClipId{}));
    EXPECT_FALSE(scene.spawn({.sheet = fire, .frame = 4}));
    EXPECT_FALSE(scene.spawn({.clip = run, .play = {.speed = not_a_number}}));
    EXPECT_FALSE(scene.spawn({}));
    EXPECT_EQ(scene.checksum(), before);
}

TEST_F(Playing, AHandlerMaySpawnDespawnAndRemoveClips) {
    for (int i = 0; i < 3; ++i) {
        scene.spawn({.clip = run});
    }
    scene.update(200ms);
    std::string names;
    for (const Event& event : scene.events()) {
        scene.despawn(event.sprite);
        scene.remove_sheet(hero);
        for (int i = 0; i < 2000; ++i) {
            scene.spawn({.clip = burn});
        }
        names += event.marker;
    }
    EXPECT_EQ(names, "stepstepstep");
}

TEST_F(Playing, AQueueCarriesLeftoverTimeAcrossSheetsAndThenDespawns) {
    const SpriteId sprite = scene.spawn({.clip = die, .play = {.despawn_at_end = true}});
    scene.queue(sprite, die, -1);
    scene.queue(sprite, burn);
    scene.update(660ms);
    EXPECT_EQ(std::pair(scene.sheet_of(sprite), scene.frame(sprite)), std::pair(fire, 2));
    scene.update(1s);
    EXPECT_EQ(events_in(scene), (SceneEvents{{sprite, 0, burn, EventKind::finished, {}, 1, 90ms, 90ms}}));
    EXPECT_EQ(scene.size(), 0U);
}

TEST_F(Playing, GroupsPauseAndScaleTimeAndEventsKeepTheUpdatesTime) {
    const SpriteId world = scene.spawn({.clip = run});
    const SpriteId menu = scene.spawn({.clip = run, .group = 3});
    scene.set_group_paused(0, true);
    scene.set_group_scale(3, 0.5);
    scene.update(450ms);
    EXPECT_EQ(scene.frame(world), 5);
    EXPECT_EQ(events_in(scene), (SceneEvents{{menu, 0, run, EventKind::marker, "step", 1, 400ms, 400ms}}));
    scene.set_group(menu, 0);
    scene.update(1s);
    EXPECT_EQ(scene.playhead(menu)->position, 225ms);
}

TEST_F(Playing, HitStopFreezesOneSpriteThroughASwitch) {
    const SpriteId hit = scene.spawn({.clip = idle});
    const SpriteId other = scene.spawn({.clip = run});
    scene.hit_stop(hit, 120ms);
    scene.hit_stop(hit, 20ms);
    scene.play(hit, run);
    scene.update(330ms);
    EXPECT_EQ(scene.playhead(hit)->position, 210ms);
    EXPECT_EQ(scene.playhead(other)->position, 330ms);
    EXPECT_EQ(scene.events()[0].first, 320ms);
}

TEST_F(Playing, TheLongestStepsDoNotOverflow) {
    const SpriteId sprite = scene.spawn({.clip = run});
    const SpriteId frozen = scene.spawn({.clip = die});
    for (int i = 0; i < 9; ++i) {
        scene.hit_stop(frozen, max_time);
        scene.update(max_time);
    }
    EXPECT_EQ(scene.playhead(sprite)->position, max_time % 400ms * 9 % 400ms);
    EXPECT_EQ(scene.frame(frozen), 9);
}

TEST_F(Playing, TurningKeepsThePhaseAndMirrors) {
    const ClipId walk = scene.add_directions("walk", {run, idle, {}, burn});
    const SpriteId sprite = scene.spawn({.clip = walk});
    scene.update(200ms);
    EXPECT_EQ(scene.events()[0].clip, walk);
    scene.face(sprite, {-1, 0});
    EXPECT_EQ(std::pair(scene.frame(sprite), scene.transform(sprite).flip_x), std::pair(7, true));
    scene.face(sprite, {-1, 1.05F});
    EXPECT_EQ(scene.frame(sprite), 7);
    scene.face(sprite, {0, 1});
    EXPECT_EQ(std::pair(scene.playhead(sprite)->position, scene.transform(sprite).flip_x),
              std::pair(Time{150ms}, false));
    scene.play(sprite, die);
    scene.face(sprite, {0, -1});
    EXPECT_TRUE(scene.play(sprite, "walk"));
    EXPECT_EQ(scene.sheet_of(sprite), fire);
}

TEST_F(Playing, ASpriteCanBeSpawnedIntoAMachine) {
    const MachineId machine = add_runner();
    const SpriteId sprite = scene.spawn({.machine = machine, .effects = {.palette_row = 2}, .play = {.offset = 450ms}});
    EXPECT_EQ(scene.state(sprite), "idle");
    EXPECT_EQ(scene.frame(sprite), 1);
    EXPECT_EQ(scene.effects(sprite), Effects{.palette_row = 2});
    scene.trigger(sprite, "hit");
    EXPECT_EQ(scene.frame(sprite), 9);
    EXPECT_FALSE(scene.spawn({.clip = run, .machine = machine}));
    scene.remove_machine(machine);
    EXPECT_FALSE(scene.spawn({.machine = machine}));
}

TEST_F(Playing, SpritesShareAMachineButNotItsState) {
    const MachineId machine = add_runner();
    const SpriteId a = scene.spawn({.sheet = hero});
    const SpriteId b = scene.spawn({.sheet = hero});
    scene.run(a, machine);
    scene.run(b, machine);
    EXPECT_TRUE(scene.set_parameter(a, "speed", 2));
    EXPECT_FALSE(scene.set_parameter(a, "haste", 2));
    EXPECT_EQ(std::pair(scene.frame(a), scene.frame(b)), std::pair(5, 0));
    EXPECT_TRUE(scene.trigger(a, "hit"));
    scene.update(420ms);
    EXPECT_EQ(scene.state(a), "run");
    EXPECT_EQ(scene.playhead(a)->position, 120ms);
    EXPECT_EQ(scene.state(b), "idle");
    scene.play(a, burn);
    EXPECT_FALSE(scene.trigger(a, "hit"));
}

} // namespace
} // namespace flipsheet::test
