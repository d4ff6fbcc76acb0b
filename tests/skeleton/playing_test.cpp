// A skeleton's animation is a clip like any other.

#include "skeleton/skeleton_fixture.hpp"
#include "support/errors.hpp"
#include "support/random.hpp"

#include <flipsheet/scene/crowd.hpp>

namespace flipsheet::test {
namespace {

class SkeletonClips : public SkeletonTest {};

TEST_F(SkeletonClips, ThePoseMovesOnWithinAFrameAtAnySpeedAndInAnyDirection) {
    const SpriteId id = spawn("raise", {100, 50});
    scene.update(333ms);
    EXPECT_EQ(scene.sheet(sheet).frame_names()[scene.frame(id)], "raise@3");
    EXPECT_TRUE(is_at(hand(id), Vec2{100, 50} + polar(20, 29.97)));
    scene.set_speed(id, -0.5);
    scene.update(466ms);
    EXPECT_TRUE(is_at(hand(id), Vec2{100, 50} + polar(20, 9)));

    ClipDesc desc = scene.clip(clip("raise")).desc();
    for (const auto& [direction, time, degrees] : {std::tuple{Direction::reverse, 130ms, 78.3},
                                                   {Direction::pingpong, 850ms, 76.5},
                                                   {Direction::pingpong, 950ms, 76.5},
                                                   {Direction::pingpong, 1750ms, 4.5}}) {
        desc.name = "other";
        desc.direction = direction;
        EXPECT_TRUE(is_at(hand(scene.spawn({.clip = scene.add_clip(sheet, desc), .play = {.offset = time}})),
                          polar(20, degrees)));
    }
}

TEST_F(SkeletonClips, ADecorationCannotShowAPose) {
    Crowd crowd(scene);
    const int pose_frame = scene.frame(spawn("raise"));
    for (const Decoration& posed : {Decoration{.clip = clip("raise")}, {.sheet = sheet, .frame = pose_frame}}) {
        EXPECT_TRUE(
            refused([&] { return crowd.add_decoration(posed); }, ErrorCode::invalid_argument, {"only a sprite"}));
    }
    EXPECT_EQ(crowd.add_decoration({.sheet = sheet, .frame = 0}), 0);
}

TEST_F(SkeletonClips, AFinishedOrStoppedClipHoldsItsExactPoseThroughASave) {
    const SpriteId finished = spawn("slide");
    const SpriteId stopped = spawn("slide");
    scene.update(555ms);
    scene.stop(stopped);
    scene.update(1s);
    ASSERT_EQ(scene.events().size(), 2U);
    EXPECT_EQ(scene.events()[0].marker, "there");
    EXPECT_EQ(scene.events()[0].first, 445ms);
    EXPECT_TRUE(is_at(hand(finished), {120, 0}));
    scene.stop(finished);
    EXPECT_TRUE(is_at(restored().socket(finished, "hand"), {120, 0}));
    EXPECT_TRUE(is_at(restored().socket(stopped, "hand"), {75.5, 0}));
    scene.set_frame(stopped, scene.frame(stopped));
    EXPECT_TRUE(is_at(hand(stopped), {70, 0}));
}

TEST_F(SkeletonClips, AnImageOfTheSheetIsAPlainFrame) {
    const SpriteId id = scene.spawn({.sheet = sheet, .frame = 2});
    EXPECT_EQ(scene.bounds(id)->bounds(), (Bounds{{-4, -2}, {4, 2}}));
    EXPECT_FALSE(hand(id));
    scene.play(id, "bend");
    EXPECT_TRUE(is_at(hand(id), {10, 10}));
    scene.set_panel(id, Panel{.size = Vec2{30, 30}});
    scene.set_panel(id, std::nullopt);
    EXPECT_TRUE(is_at(hand(id), {10, 10}));
    scene.play(id, scene.clip(scene.add_sheet(row_of_frames(2)), "default"));
    EXPECT_EQ(scene.bounds(id)->bounds(), (Bounds{{-4, -4}, {4, 4}}));
}

TEST_F(SkeletonClips, AChildOnABoneMovesAndTurnsWithItBetweenFrames) {
    const SpriteId arm = spawn("raise");
    const SheetId dots = scene.add_sheet(row_of_frames(1, 2));
    const SpriteId sword = scene.spawn({.sheet = dots});
    const SpriteId flame = scene.spawn({.sheet = dots});
    scene.attach(sword, arm, {.socket = "hand", .offset = {10, 0}});
    scene.attach(flame, arm, {.socket = "hand", .offset = {0, -9}, .inherit = Inherit::position});
    scene.update(500ms);
    for (const double degrees : {45.0, 48.6, 52.2}) {
        EXPECT_EQ(scene.pick(polar(30, degrees)), sword);
        EXPECT_NEAR(scene.transform(sword).rotation, degrees / 90 * quarter_turn, 1e-5);
        EXPECT_TRUE(is_at(scene.position(flame), polar(20, degrees) + Vec2{0, -9}));
        scene.update(40ms);
    }
    scene.set_flip(arm, true);
    EXPECT_TRUE(is_at(scene.position(sword), polar(30, 180 - 55.8)));
    EXPECT_NEAR(scene.transform(sword).rotation, -0.62 * quarter_turn, 1e-5);
}

TEST(SkeletonsWithYUp, TheyStandUprightAndTurnTheirChildrenTheSameWayOnTheScreen) {
    Scene scene({.y_axis = YAxis::up});
    const SheetId sheet = scene.add_sheet(arm_sheet());
    const SpriteId arm = scene.spawn({.clip = scene.clip(sheet, "bend")});
    const SpriteId sword = scene.spawn({.sheet = sheet});
    scene.attach(sword, arm, {.socket = "hand", .offset = {5, 0}});
    EXPECT_TRUE(is_at(scene.position(sword), {10, -15}));
    EXPECT_NEAR(scene.transform(sword).rotation, -quarter_turn, 1e-5);
    Poser(scene).aim_bone(arm, "lower", {10, 50});
    EXPECT_TRUE(is_at(scene.socket(arm, "hand"), {10, 10}));
}

TEST_F(SkeletonClips, BoundsBoxesPicksAndQueriesFollowThePose) {
    const SpriteId id = spawn("slide");
    scene.update(1s);
    EXPECT_EQ(scene.bounds(id)->bounds(), (Bounds{{100, -2}, {118, 12}}));
    EXPECT_EQ(scene.box(id, "hit")->bounds(), (Bounds{{118, -2}, {122, 2}}));
    EXPECT_EQ(scene.pick({111.5, 11.5}), id);
    EXPECT_FALSE(scene.pick({101.5, 11.5}) || scene.pick({109, 0}) || scene.pick({1, 0}));
    std::vector<SpriteId> found;
    const auto finds = [&](Vec2 centre, std::string_view box) {
        scene.query_circle(centre, 1, found, {.box = box});
        return !found.empty();
    };
    EXPECT_TRUE(finds({121, 0}, "hit") && finds({101, 0}, ""));
    EXPECT_FALSE(finds({101, 0}, "hit") || finds({90, 0}, ""));
    EXPECT_EQ(scene.debug_lines({false, false, true, false, {}, false}).size(), 4U);
    EXPECT_EQ(scene.debug_lines({false, false, false, false}).size(), 12U);
}

TEST_F(SkeletonClips, WhatABlowHitsDoesNotDependOnTheLengthOfTheUpdate) {
    for (const auto step : {510ms, 990ms, 2000ms}) {
        scene.spawn({.clip = clip("raise"), .play = {.despawn_at_end = true}});
        scene.update(step);
        const Box box = scene.box(scene.events()[0], "hit").value();
        EXPECT_TRUE(is_at((box.corners[0] + box.corners[2]) * 0.5F, polar(20, 45))) << step.count();
        scene.update(2s);
    }
}

TEST_F(SkeletonClips, NoPoseLeavesTheReachByWhichItIsCulled) {
    SkeletonDesc desc = arm_desc();
    desc.animations[2].bones = {{.bone = 1,
                                 .skew = {{0s, 0}, {1s, 1}},
                                 .scale = {{0s, {1, 1}, {Curve::Kind::polynomial, {3}}}, {1s, {4, -2}}}}};
    scene.replace_sheet(sheet, arm_sheet(desc));
    const SheetId large = scene.add_sheet(row_of_frames(1, 700));
    Dice dice(3);
    for (int i = 0; i < 100; ++i) {
        const std::array names{"raise", "bend", "slide"};
        const SpriteId id = spawn(dice.of(names));
        scene.update(dice.below(1000) * 1ms);
        scene.play(id, dice.of(names), {.offset = dice.below(1000) * 1ms, .fade = 100ms});
        scene.update(dice.below(100) * 1ms);
        if (dice.one_in(3)) {
            dice.one_in(2) ? poser.move_bone(id, "lower", {dice.between(-900, 900), 0})
                           : poser.set_image(id, "lower", large, 0);
        }
        const auto [low, high] = scene.bounds(id)->bounds();
        std::vector<SpriteId> found;
        for (const Vec2 edge : {Vec2{low.x, (low.y + high.y) / 2}, Vec2{high.x, (low.y + high.y) / 2}}) {
            scene.query_circle(edge, 0.5F, found);
            ASSERT_EQ(found, std::vector{id}) << i;
        }
        scene.despawn(id);
    }
}

TEST_F(SkeletonClips, APivotOfTheSpriteOrOfTheSheetMovesAllOfIt) {
    const SpriteId id = spawn("rest");
    scene.set_pivot(id, Vec2{1, 1});
    EXPECT_TRUE(is_at(hand(id), {2, -12}));
    EXPECT_EQ(scene.bounds(id)->bounds(), (Bounds{{-18, -14}, {0, 0}}));
    Sheet moved = arm_sheet();
    moved.set_pivot({1, 1});
    scene.set_pivot(id, std::nullopt);
    scene.replace_sheet(sheet, moved);
    EXPECT_TRUE(is_at(hand(id), {2, -12}));
    EXPECT_EQ(scene.bounds(id)->bounds(), (Bounds{{-18, -14}, {0, 0}}));
}

TEST_F(SkeletonClips, ACrowdsMemberAndAChildThatSharesAClockArePosedToo) {
    Crowd crowd(scene);
    const SpriteId member = crowd.push({.clip = clip("raise")});
    const SpriteId armour = scene.spawn({.sheet = scene.add_sheet(arm_sheet())});
    scene.attach(armour, member, {.share_clock = true});
    scene.update(333ms);
    EXPECT_TRUE(is_at(hand(member), polar(20, 29.97)));
    EXPECT_TRUE(is_at(hand(armour), polar(20, 29.97)));
}

TEST_F(SkeletonClips, NewArtMayGainOrLoseItsSkeleton) {
    const SpriteId id = spawn("raise");
    scene.update(250ms);
    const std::vector<std::byte> saved = scene.snapshot();
    SkeletonDesc longer = arm_desc();
    longer.bones[3].position.x = 30;
    longer.animations[1].length = longer.animations[1].bones[0].rotation[1].time = 2s;
    EXPECT_TRUE(scene.replace_sheet(sheet, arm_sheet(longer)).empty());
    EXPECT_TRUE(is_at(hand(id), polar(40, 22.5)));
    Sheet flipbook = row_of_frames(2);
    flipbook.name = "arm";
    flipbook.add_clip({.name = "raise", .frames = {0, 1}, .fps = 2});
    scene.replace_sheet(sheet, flipbook);
    scene.restore_lenient(saved);
    EXPECT_EQ(scene.bounds(id)->bounds(), (Bounds{{-4, -4}, {4, 4}}));
    const std::vector<std::byte> plain = scene.snapshot();
    scene.replace_sheet(sheet, arm_sheet());
    EXPECT_TRUE(is_at(hand(id), polar(20, 22.5)));
    scene.restore_lenient(plain);
    EXPECT_TRUE(is_at(hand(id), polar(20, 22.5)));
}

} // namespace
} // namespace flipsheet::test
