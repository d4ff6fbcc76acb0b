#include "scene/scene_fixture.hpp"

namespace flipsheet::test {
namespace {

using Missing = SceneTest;

Sheet hero_without(std::string_view clip) {
    Sheet art = hero_art();
    art.remove_clip(clip);
    return art;
}

Sheet named(const std::vector<std::string>& names) {
    return Sheet(row_of_frames(static_cast<int>(names.size())).atlas(), names);
}

TEST_F(Missing, AClipReturnsWithItsFacingsItsMachineAndItsSprites) {
    const ClipId walk = scene.add_directions("walk", {idle, run});
    const MachineId machine = add_runner();
    const Ids sprites{scene.spawn({.clip = run}), scene.spawn({.clip = walk}), scene.spawn({.machine = machine}),
                      scene.spawn({.clip = die})};
    scene.trigger(sprites[2], "hit");
    scene.queue(sprites[3], run);
    scene.update(150ms);
    EXPECT_EQ(scene.replace_sheet(hero, hero_without("run")).text(),
              "missing: clip 'run', clip 'walk', machine 'runner'");
    EXPECT_FALSE(scene.contains(run) || scene.contains(walk) || scene.spawn({.machine = machine}));
    scene.update(1s);

    EXPECT_TRUE(scene.replace_sheet(hero, hero_art()).empty());
    EXPECT_EQ(scene.clip(hero, "run"), run);
    EXPECT_EQ(scene.playhead(sprites[0])->position, 150ms);
    EXPECT_EQ(scene.clip_of(sprites[1]), walk);
    EXPECT_EQ(scene.state(sprites[2]), "idle") << "its clip ended while the machine was missing";
    EXPECT_EQ(scene.clip_of(sprites[3]), run);
    EXPECT_TRUE(scene.spawn({.machine = machine}));
}

TEST_F(Missing, WhatTheGameAsksForMeanwhileWins) {
    const Ids sprites{scene.spawn({.clip = run}), scene.spawn({.clip = idle}), scene.spawn({.clip = run})};
    scene.replace_sheet(hero, hero_without("run"));
    scene.play(sprites[0], die);
    EXPECT_FALSE(scene.play(sprites[1], "run"));
    scene.despawn(sprites[2]);
    scene.replace_sheet(hero, hero_art());
    EXPECT_EQ(scene.clip_of(sprites[0]), die);
    EXPECT_EQ(scene.clip_of(sprites[1]), run);
}

TEST_F(Missing, AClipThatIsRemovedWhileMissingStaysAway) {
    const MachineId machine = add_runner();
    scene.replace_sheet(hero, hero_without("run"));
    scene.remove_clip(run);
    scene.replace_sheet(hero, hero_art());
    EXPECT_FALSE(scene.contains(run) || scene.spawn({.machine = machine}));
    EXPECT_TRUE(scene.contains(scene.clip(hero, "run")));
}

TEST_F(Missing, AFrameIsNeverReplacedByAnotherThatHasMovedToItsNumber) {
    const SheetId items = scene.add_sheet(named({"coin", "sword", "skull"}));
    const ClipId held = scene.add_clip(items, {.name = "held", .frames = {1}, .fps = 1});
    const SpriteId lying = scene.spawn({.sheet = items, .frame = 1});
    EXPECT_EQ(scene.replace_sheet(items, named({"coin", "skull"})).text(), "missing: clip 'held', frame 'sword'");
    scene.replace_sheet(items, named({"skull", "coin", "gem", "sword"}));
    EXPECT_EQ(scene.clip(held).desc().frames, std::vector{3});
    EXPECT_EQ(scene.frame(lying), 3);
}

} // namespace
} // namespace flipsheet::test
