#include "scene/scene_fixture.hpp"

#include <utility>

namespace flipsheet::test {
namespace {

using Content = SceneTest;
using Names = std::vector<std::string>;

TEST_F(Content, UnknownNamesAndStaleIdsAreRefused) {
    EXPECT_TRUE(
        refused([&] { return scene.clip(hero, "fly"); }, ErrorCode::unknown_name, {"'fly'", "hero", "idle, run"}));
    EXPECT_TRUE(refused(
        [&] {
            return scene.add_directions("run", {idle, {}});
        },
        ErrorCode::invalid_argument, {"'run'"}));
    EXPECT_TRUE(refused([&] { return scene.add_clip(fire, {.name = "big", .frames = {4}, .fps = 1}); },
                        ErrorCode::invalid_argument, {"big", "frame 4"}));
    scene.remove_sheet(fire);
    EXPECT_TRUE(refused([&] { return scene.clip(fire, "burn"); }, ErrorCode::invalid_argument, {"stale"}));
    EXPECT_TRUE(refused(
        [&] {
            return scene.add_machine({"m", {{"hot", burn}}});
        },
        ErrorCode::invalid_argument, {"'hot'"}));
}

TEST_F(Content, RemovingAClipLeavesItsSpritesStill) {
    const ClipId walk = scene.add_directions("walk", {run, {}});
    const Ids sprites{scene.spawn({.clip = run}), scene.spawn({.clip = walk}), scene.spawn({.clip = die}),
                      scene.spawn({.sheet = hero})};
    scene.queue(sprites[2], run);
    scene.run(sprites[3], add_runner());
    scene.update(100ms);
    scene.remove_clip(run);
    const ClipId heir = scene.add_clip(fire, {.name = "heir", .frames = {0}, .fps = 1});
    EXPECT_FALSE(scene.contains(run) || scene.contains(walk));
    EXPECT_EQ(heir.index, run.index);
    scene.update(1s);
    EXPECT_EQ((std::array{scene.frame(sprites[0]), scene.frame(sprites[1]), scene.frame(sprites[2]),
                          scene.frame(sprites[3])}),
              (std::array{6, 6, 11, 2}));
    EXPECT_EQ(scene.state(sprites[3]), "");
}

TEST_F(Content, RemovingASheetDespawnsOnlyWhatShowsIt) {
    const SpriteId gone = scene.spawn({.clip = burn});
    const SpriteId moved = scene.spawn({.sheet = fire, .frame = 1});
    scene.play(moved, run);
    scene.remove_sheet(fire);
    scene.stop(moved, Stop::restore);
    EXPECT_FALSE(scene.contains(gone));
    EXPECT_EQ(std::pair(scene.sheet_of(moved), scene.frame(moved)), std::pair(hero, 5));
}

TEST_F(Content, SpritesPlayOnWhileOtherContentComesAndGoes) {
    const SpriteId sprite = scene.spawn({.clip = run});
    for (int round = 1; round <= 300; ++round) {
        scene.remove_sheet(std::exchange(fire, scene.add_sheet(fire_art())));
        scene.update(30ms);
        ASSERT_EQ(scene.frame(sprite), 5 + round * 30 / 100 % 4);
    }
}

TEST_F(Content, ALoopIsLeftOnlyWhileSomethingWaitsForIt) {
    const MachineId machine =
        scene.add_machine({"m", {{"first", run}, {"then", idle}}, {{.from = "first", .to = "then", .at_end = true}}});
    const Ids sprites{scene.spawn({.machine = machine}), scene.spawn({.clip = run})};
    scene.queue(sprites[1], burn);
    scene.update(50ms);
    const std::vector<std::byte> saved = scene.snapshot();
    const auto frames_later = [&] {
        scene.update(500ms);
        return std::array{scene.frame(sprites[0]), scene.frame(sprites[1])};
    };
    scene.remove_machine(machine);
    scene.remove_clip(burn);
    EXPECT_EQ(frames_later(), (std::array{6, 6}));
    scene.restore_lenient(saved);
    EXPECT_EQ(frames_later(), (std::array{6, 6}));
}

TEST_F(Content, AStateWhoseClipBecomesEndlessStillEnds) {
    const SpriteId sprite = scene.spawn({.machine = add_runner()});
    scene.trigger(sprite, "hit");
    const std::vector<std::byte> saved = scene.snapshot();
    scene.add_clip(hero, {.name = "die", .frames = {9, 10}, .durations = {100ms}});
    for (int round = 0; round < 2; ++round) {
        scene.update(199ms);
        EXPECT_EQ(scene.state(sprite), "die");
        scene.update(1ms);
        EXPECT_EQ(scene.state(sprite), "idle");
        scene.restore_lenient(saved);
    }
}

TEST_F(Content, AStripKeepsItsPixelsInNewArtAndIsForgottenOnceItDoesNotFit) {
    const auto cells = [](int width) { return grid({width, 16}, {.cell = {8, 8}}); };
    const SheetId sheet = scene.add_sheet(cells(16));
    const ClipId low =
        scene.add_clip(sheet, {.name = "low", .frames = scene.add_strips(sheet, {{{0, 8}, {8, 8}, 2}}), .fps = 10});
    EXPECT_TRUE(scene.replace_sheet(sheet, cells(32)).empty());
    EXPECT_EQ(scene.clip(low).desc().frames, (std::vector{4, 5}));
    EXPECT_EQ(scene.replace_sheet(sheet, cells(8)).clips, Names{"low"});
    EXPECT_TRUE(scene.replace_sheet(sheet, cells(32)).empty());
}

TEST_F(Content, AClipFromCodeWinsOverNewArtsUntilItsFramesGo) {
    const ClipId own = scene.add_clip(fire, {.name = "default", .frames = {1, 3}, .fps = 10});
    scene.replace_sheet(fire, row_of_frames(5));
    EXPECT_EQ(scene.clip(own).desc().frames, (std::vector{1, 3}));
    scene.replace_sheet(fire, row_of_frames(2));
    scene.replace_sheet(fire, row_of_frames(3));
    EXPECT_EQ(scene.clip(own).desc().frames, (std::vector{0, 1, 2}));
}

TEST_F(Content, NewArtKeepsHandlesClipsAndPhaseAndReportsWhatHasGone) {
    const ClipId extra =
        scene.add_clip(hero, {.name = "extra", .frames = scene.add_strips(hero, {{{0, 0}, {4, 4}, 2}}), .fps = 10});
    const Ids sprites{scene.spawn({.clip = run}), scene.spawn({.clip = die}), scene.spawn({.clip = extra}),
                      scene.spawn({.sheet = hero, .frame = 3})};
    add_runner();
    scene.update(100ms);

    const Sheet cells = row_of_frames(4);
    Sheet art(cells.atlas(), {"3", "a", "b", "c"});
    art.add_clip({.name = "run", .frames = {0, 1, 2, 3}, .durations = {1s}});
    const Unmatched gone = scene.replace_sheet(hero, art);
    EXPECT_EQ(gone.clips, (Names{"default", "die", "idle"}));
    EXPECT_EQ(gone.machines, Names{"runner"});
    EXPECT_EQ(scene.clip(hero, "run"), run);
    EXPECT_EQ(scene.playhead(sprites[0])->position, 1s);
    EXPECT_FALSE(scene.clip_of(sprites[1]));
    EXPECT_EQ(scene.sheet(hero).atlas().frames()[static_cast<std::size_t>(scene.frame(sprites[2]))].rect,
              (Rect{4, 0, 4, 4}));
    EXPECT_EQ(scene.frame(sprites[3]), 0);
}

} // namespace
} // namespace flipsheet::test
