#include "support/errors.hpp"
#include "support/random.hpp"
#include "support/skeletons.hpp"

#include <bit>

namespace flipsheet::test {
namespace {

using namespace std::chrono_literals;

enum : int { rest, lift, bend, slide };
enum : int { root, upper, lower, hand };

class Poses : public testing::Test {
protected:
    const Pose& posed(std::vector<PoseLayer> layers, std::vector<BoneAim> aims = {}, std::vector<int> skins = {}) {
        pose_.set(skeleton_.emplace(desc), {layers, skins, aims});
        return pose_;
    }
    Vec2 hand_in(std::vector<PoseLayer> layers, std::vector<BoneAim> aims = {}) {
        return posed(std::move(layers), std::move(aims)).bone(hand)->origin;
    }
    static std::string names_in(const Pose& pose) {
        std::string names;
        for (const PosedItem& item : pose.items()) {
            names += (names.empty() ? "" : " ") + item.item->name;
        }
        return names;
    }
    void reach_for(Vec2 target, IkDesc ik) {
        desc = arm_desc();
        desc.bones.push_back({.name = "target", .position = target});
        ik.target = 4;
        desc.iks = {ik};
    }

    SkeletonDesc desc = arm_desc();

private:
    std::optional<Skeleton> skeleton_;
    Pose pose_;
};

TEST_F(Poses, ASkeletonWithNothingInItRests) {
    desc = {};
    EXPECT_TRUE(posed({{}}).items().empty());
    EXPECT_FALSE(posed({{.animation = 7}}).bone(0));
    EXPECT_EQ(Skeleton(desc).find_animation("default"), 0);
}

TEST_F(Poses, BonesFollowTheirKeyframesAndHoldBeyondTheEnds) {
    EXPECT_TRUE(is_at(hand_in({}), {20, 0}));
    EXPECT_TRUE(is_at(hand_in({{lift, 333ms}}), polar(20, 29.97)));
    EXPECT_TRUE(is_at(hand_in({{lift, 5s}}), {0, 20}));
    EXPECT_TRUE(is_at(hand_in({{lift, -5s}}), {20, 0}));
    EXPECT_TRUE(is_at(hand_in({{bend}}), {10, 10}));
    const Bounds fist = posed({{bend}}).box("hit")->bounds();
    EXPECT_TRUE(is_at(fist.low, {8, 8}) && is_at(fist.high, {12, 12}));
    EXPECT_FALSE(posed({}).box("upper"));
    EXPECT_EQ(posed({}).bounds(), (Bounds{{0, -2}, {18, 12}}));
}

TEST_F(Poses, EachKindOfCurveGivesItsShareOfTheWay) {
    const auto share_at = [&](Curve curve, Time time) {
        desc.animations[slide].bones[0].position[0].curve = std::move(curve);
        return posed({{slide, time}}).bone(root)->origin.x / 100;
    };
    EXPECT_EQ(share_at({Curve::Kind::hold}, 999ms), 0);
    EXPECT_EQ(share_at({Curve::Kind::hold}, 1s), 1);
    EXPECT_NEAR(share_at({Curve::Kind::samples, {0, 0.8F, 1}}, 750ms), 0.9, 1e-5);
    EXPECT_NEAR(share_at({Curve::Kind::polynomial, {0}}, 300ms), 0.09, 1e-5);
    EXPECT_NEAR(share_at({Curve::Kind::polynomial, {0, 1}}, 250ms), 3.0 / 16 - 2.0 / 64, 1e-5);
    EXPECT_NEAR(share_at({Curve::Kind::bezier, {1.0F / 3, 0, 2.0F / 3, 0}}, 500ms), 0.125, 1e-5);
}

TEST_F(Poses, BonesWhoseKeyframesAreNearlyAlikeEachFollowTheirOwn) {
    const auto going = [](Time end, Vec2 to, Curve curve = {}) {
        return Keyframes<Vec2>{{0ms, {}, std::move(curve)}, {end, to}};
    };
    const Curve square{Curve::Kind::polynomial, {0}};
    desc = {.bones = {{.name = "a"}, {.name = "b"}, {.name = "c"}, {.name = "d"}, {.name = "e"}, {.name = "f"}}};
    desc.animations = {{.length = 1s,
                        .bones = {{0, going(1s, {8, 16})},
                                  {1, going(1s, {-40, 4}), {{0ms, 0}, {1s, 4 * quarter_turn}}},
                                  {2, going(500ms, {8, 16})},
                                  {3, going(1s, {16, 32}, square)},
                                  {4, going(1s, {16, 32}, {Curve::Kind::polynomial, {1}})},
                                  {5, going(1s, {8, 16})},
                                  {5, going(1s, {64, 0}, square)}}}}; // The later of the two counts.
    const Pose& pose = posed({{0, 250ms}});
    const std::vector<Vec2> expected{{2, 4}, {-10, 1}, {4, 8}, {1, 2}, {7, 14}, {4, 0}};
    for (int bone = 0; bone < std::ssize(expected); ++bone) {
        EXPECT_TRUE(is_at(pose.bone(bone)->origin, expected[bone])) << bone;
    }
    EXPECT_TRUE(is_at(pose.bone(1)->matrix.x, {0, 1}));
}

TEST_F(Poses, ABoneTakesOnlyWhatItInherits) {
    desc.bones[upper].rotation = quarter_turn;
    desc.bones[upper].scale = {2, 3};
    desc.bones[lower].rotation = quarter_turn;
    const auto hand_without = [&](bool BoneDesc::*what) {
        desc.bones[lower].*what = false;
        const Vec2 place = hand_in({});
        desc.bones[lower].*what = true;
        return place;
    };
    EXPECT_TRUE(is_at(hand_in({}), {-30, 20}));
    EXPECT_TRUE(is_at(hand_without(&BoneDesc::inherits_scale), {-10, 20}));
    EXPECT_TRUE(is_at(hand_without(&BoneDesc::inherits_rotation), {0, 40}));
    EXPECT_TRUE(is_at(hand_without(&BoneDesc::inherits_position), {-20, 0}));
    desc.distorts_children = false;
    EXPECT_TRUE(is_at(hand_in({}), {-20, 20}));
    desc.bones[upper].scale = {2, -3}; // A mirrored parent turns its child the other way.
    EXPECT_TRUE(is_at(hand_in({}), {20, 20}));
}

TEST_F(Poses, AConstraintBringsTheTipToItsTargetOrAsNearAsItCan) {
    for (const bool clockwise : {true, false}) {
        reach_for({10, 10}, {.bone = lower, .turns_parent = true, .bends_clockwise = clockwise});
        EXPECT_TRUE(is_at(hand_in({}), {10, 10}));
        EXPECT_TRUE(is_at(posed({}).bone(lower)->origin, clockwise ? Vec2{10, 0} : Vec2{0, 10}));
    }
    reach_for({-30, 40}, {.bone = lower, .turns_parent = true});
    EXPECT_TRUE(is_at(hand_in({}), {-12, 16}));
    EXPECT_TRUE(is_at(hand_in({}, {{4, {3, -9}, 1, true}}), {3, -9}));
    reach_for({0, 0}, {.bone = lower, .turns_parent = true});
    EXPECT_TRUE(is_at(hand_in({}), {0, 0}));
    reach_for({0, -50}, {.bone = upper, .weight = 0.5F});
    EXPECT_TRUE(is_at(hand_in({}), polar(20, -45)));
}

TEST_F(Poses, AnAimTurnsABoneByItsWeightFromAnyAngle) {
    for (int degrees = -175; degrees < 180; degrees += 25) {
        EXPECT_TRUE(is_at(hand_in({}, {{upper, polar(7, degrees), 0.4F}}), polar(20, 0.4 * degrees))) << degrees;
    }
    EXPECT_TRUE(is_at(hand_in({{lift, 1s}}, {{lower, {-5, 10}}}), {-10, 10}));
}

TEST_F(Poses, LayersBlendTheShortWayRoundAndOnlyTheirOwnBones) {
    EXPECT_TRUE(is_at(hand_in({{lift, 1s}, {bend, 0s, 0.5F}}), polar(10, 45) + polar(10, 90)));
    EXPECT_TRUE(is_at(hand_in({{lift, 1s}, {bend, 0s, 1, lower}}), {-10, 10}));
    desc.animations[bend].bones = {{.bone = upper, .rotation = {{0s, 3 * quarter_turn}}}};
    EXPECT_TRUE(is_at(hand_in({{rest}, {bend, 0s, 0.5F}}), polar(20, -45)));
}

TEST_F(Poses, SlotsChangeTheirItemsColoursAndOrderAndWearSkins) {
    desc.animations[lift].slot_keys = {
        {1, {{0s, 0}, {400ms, 3}, {800ms, -1}}, {{0s, white}, {1s, {55, 255, 255, 155}}}}};
    desc.animations[lift].order = {{0s, {0, 1, 2}}, {400ms, {2, 1}}};
    EXPECT_EQ(names_in(posed({{lift, 399ms}})), "flag upper lower");
    EXPECT_EQ(names_in(posed({{lift, 400ms}})), "lower sleeve");
    EXPECT_EQ(posed({{lift, 500ms}}).items()[1].color, (Color{155, 255, 255, 205}));
    EXPECT_EQ(names_in(posed({{lift, 800ms}})), "lower");
    EXPECT_EQ(names_in(posed({{rest}, {lift, 400ms, 0.49F}})), "flag upper lower fist");
    EXPECT_EQ(names_in(posed({{rest}, {lift, 400ms, 0.5F}})), "lower sleeve");
    EXPECT_EQ(names_in(posed({}, {}, {0, 1})), "flag lower fist");
    EXPECT_EQ(names_in(posed({}, {}, {1, 0, 9})), "flag sleeve fist");
}

TEST_F(Poses, AMeshIsDeformedAndThenFollowsItsBonesByWeight) {
    EXPECT_TRUE(is_at(posed({{slide, 500ms}}).vertices()[3], {60, 12}));
    EXPECT_TRUE(is_at(posed({{slide, 500ms}}).vertices()[1], {58, 4}));
    EXPECT_TRUE(is_at(posed({{slide, 1s}, {rest, 0s, 0.75F}}).vertices()[3], {34, 12}));
    desc.items[4].bindings = {{root}, {lower, {.origin = {-10, 0}}}};
    desc.items[4].weights = {{0, 0}, {1, 0}, {2, 0}, {3, 0, 0.25F}, {3, 1, 0.75F}};
    EXPECT_TRUE(is_at(posed({}).vertices()[3], {8, 12}));
    EXPECT_TRUE(is_at(posed({{bend}}).vertices()[3], Vec2{8, 12} * 0.25F + Vec2{-2, -2} * 0.75F));
}

TEST_F(Poses, ANestedSkeletonPlaysFromWhenItIsShownInItsSlotsPlaceAndColour) {
    desc.nested = {Skeleton(arm_desc())};
    desc.items.push_back({.name = "inner", .kind = ItemDesc::Kind::skeleton, .animation = lift});
    desc.bone_slots[3].color = {255, 255, 255, 128};
    desc.animations[bend].length = 2s;
    desc.animations[bend].slot_keys = {
        {.slot = 3, .item = {{0s, -1}, {200ms, 5}}, .plays = {{200ms}, {1800ms, {slide, 100ms}}}}};
    EXPECT_EQ(names_in(posed({{bend, 100ms}})), "flag upper lower");
    const Pose& pose = posed({{bend, 1700ms}});
    EXPECT_EQ(names_in(pose), "flag upper lower inner flag upper lower fist");
    EXPECT_TRUE(is_at(pose.items()[6].placement.origin, Vec2{10, 10} + polar(10, 135)));
    EXPECT_TRUE(is_at(pose.vertices()[7], {-2, 18}));
    EXPECT_EQ(pose.items()[6].color.a, 128);
    EXPECT_EQ(pose.items()[6].outer, 3);
    EXPECT_TRUE(is_at(posed({{bend, 1850ms}}).items()[5].placement.origin, {10, 10}));
    EXPECT_TRUE(is_at(posed({{bend, 2s}}).items()[5].placement.origin, {10, 20}));
}

TEST_F(Poses, ABoneMayChangeItsParentOrBeAbsent) {
    constexpr int absent = AnimationDesc::absent;
    desc.animations[bend].parents = {{0s, {-1, 0, 1, 2}}, {300ms, {-1, 0, 1, 0}}, {600ms, {-1, 0, absent, absent}}};
    EXPECT_TRUE(is_at(hand_in({{bend, 300ms}}), {10, 0}));
    EXPECT_EQ(names_in(posed({{bend, 600ms}})), "flag upper");
    EXPECT_FALSE(posed({{bend, 600ms}}).bone(hand));
}

TEST_F(Poses, ADescriptionThatBreaksARuleIsRefusedByName) {
    const auto is_refused = [](auto spoil, std::initializer_list<std::string_view> words) {
        SkeletonDesc spoilt = arm_desc();
        spoil(spoilt);
        return refused([&] { return Skeleton(spoilt); }, ErrorCode::invalid_argument, words);
    };
    EXPECT_TRUE(is_refused([](auto& it) { it.bones[upper].parent = lower; },
                           {"skeleton 'arm'", "cycle", "'upper' -> 'lower'"}));
    EXPECT_TRUE(is_refused([](auto& it) { it.iks = {{"grab", upper, hand}}; }, {"cycle", "'hand'"}));
    EXPECT_TRUE(is_refused([](auto& it) { it.bone_slots[1].bone = 4; }, {"slot 'upper'", "no bone 4"}));
    EXPECT_TRUE(is_refused([](auto& it) { it.items[4].mesh.triangles[2] = 4; }, {"item 'flag'", "triangle"}));
    EXPECT_TRUE(is_refused([](auto& it) { it.bones[1].scale.x = NAN; }, {"bone 'upper'", "not finite"}));
    EXPECT_TRUE(
        is_refused([](auto& it) { it.animations[lift].bones[0].rotation[0].time = 2s; }, {"'raise'", "order of time"}));
    EXPECT_TRUE(
        is_refused([](auto& it) { it.animations[slide].meshes[0].offsets[1].value.first = 3; }, {"more vertices"}));
    EXPECT_TRUE(is_refused([](auto& it) { it.animations[bend].name = "raise"; }, {"two animations"}));
    desc.items[3].frame = 4;
    EXPECT_TRUE(refused([&] { return arm_sheet(desc); }, ErrorCode::invalid_argument, {"no frame 4"}));
}

TEST_F(Poses, NestingThatMultipliesWithoutBoundIsRefused) {
    const auto nest = [this] {
        for (int level = 0; level < 12; ++level) {
            desc.nested = {Skeleton(desc)};
            std::ranges::fill(desc.items, ItemDesc{.kind = ItemDesc::Kind::skeleton});
            desc.animations.clear();
        }
    };
    EXPECT_TRUE(refused(nest, ErrorCode::over_limit, {"nested"}));
}

TEST(Pinned, APoseHasTheSameBitsOnEveryPlatform) {
    SkeletonDesc desc = arm_desc();
    desc.bones.push_back({.name = "target", .parent = 0, .position = {7, 9}});
    desc.bones[upper].skew = 0.3F;
    desc.bones[hand].inherits_scale = false;
    desc.iks = {{"grab", lower, 4, true, true, 0.6F}};
    desc.items[4].bindings = {{upper}, {hand}};
    desc.items[4].weights = {{0, 0}, {1, 1}, {2, 0, 0.3F}, {2, 1, 0.7F}, {3, 1}};
    desc.animations[lift].bones[0].rotation[0].curve = {Curve::Kind::bezier, {0.2F, -0.3F, 0.7F, 1.4F}};
    const Skeleton skeleton(desc);
    Dice dice(1);
    Pose pose;
    std::uint64_t hash = 0;
    for (int i = 0; i < 200; ++i) {
        const auto share = [&dice] { return static_cast<float>(dice.below(100)) / 99; };
        const std::array<PoseLayer, 2> layers{
            {{lift, dice.below(1000) * 1ms}, {dice.below(4), dice.below(1000) * 1ms, share()}}};
        const BoneAim aim{dice.below(5), {5, dice.between(-20, 20)}, share()};
        pose.set(skeleton, {.layers = layers, .aims = {&aim, 1}});
        for (const Vec2 vertex : pose.vertices()) {
            hash = (hash ^ std::bit_cast<std::uint64_t>(vertex)) * 0x100000001B3U + (hash >> 40U);
        }
    }
    EXPECT_EQ(hash, 0x937A9622FEDB31FCU);
}

} // namespace
} // namespace flipsheet::test
