// Cross-fades and tracks.

#include "skeleton/skeleton_fixture.hpp"
#include "support/errors.hpp"
#include "support/random.hpp"

namespace flipsheet::test {
namespace {

class Blending : public SkeletonTest {
protected:
    /// Where the hand is when the two bones are turned by so many degrees.
    static Vec2 bent(double upper, double lower) { return polar(10, upper) + polar(10, upper + lower); }
};

TEST_F(Blending, AFadeBlendsFromAClipThatPlaysOnAndGivesNoEvents) {
    const SpriteId id = spawn("raise");
    scene.update(400ms);
    scene.play(id, "bend", {.offset = 300ms, .fade = 400ms});
    EXPECT_TRUE(is_at(hand(id), bent(36, 0)));
    scene.update(200ms);
    EXPECT_TRUE(scene.events().empty());
    EXPECT_TRUE(is_at(hand(id), bent(27, 45)));
    EXPECT_TRUE(is_at(restored().socket(id, "hand"), bent(27, 45)));
    scene.set_paused(id, true);
    scene.update(1s);
    scene.set_paused(id, false);
    scene.hit_stop(id, 1s);
    scene.set_time_scale(id, 0.5);
    scene.update(1200ms);
    EXPECT_TRUE(is_at(hand(id), bent(63.0 / 4, 67.5)));
    scene.update(200ms);
    EXPECT_TRUE(is_at(hand(id), bent(0, 90)));
}

TEST_F(Blending, AFadeThatIsInterruptedDoesNotJumpAndACutEndsIt) {
    const SpriteId id = spawn("rest");
    scene.play(id, "bend", {.fade = 400ms});
    scene.update(100ms);
    scene.play(id, "rest", {.fade = 200ms});
    EXPECT_TRUE(is_at(hand(id), bent(0, 22.5)));
    scene.update(100ms);
    EXPECT_TRUE(is_at(hand(id), bent(0, 22.5)));
    scene.play(id, "raise");
    EXPECT_TRUE(is_at(hand(id), bent(0, 0)));
    scene.update(550ms);
    scene.stop(id);
    scene.play(id, "rest", {.fade = 100ms});
    scene.update(50ms);
    EXPECT_TRUE(is_at(hand(id), bent(49.5 / 2, 0)));
    EXPECT_FALSE(scene.play(id, "bend", {.fade = -1s}));
    EXPECT_TRUE(complained("negative"));
}

TEST_F(Blending, AFadeFromAClipThatIsRemovedBecomesACut) {
    const SpriteId id = spawn("bend");
    scene.play(id, "rest", {.fade = 1s});
    scene.remove_clip(clip("bend"));
    scene.restore(scene.snapshot());
    scene.update(10ms);
    EXPECT_TRUE(is_at(hand(id), bent(0, 0)));
}

TEST_F(Blending, ATransitionFadesFromTheVeryTickAtWhichItFires) {
    const MachineId machine =
        scene.add_machine({.states = {{"sliding", clip("slide")}, {"bent", clip("bend")}, {"resting", clip("rest")}},
                           .transitions = {{.from = "sliding", .to = "bent", .at_end = true, .fade = 400ms},
                                           {.to = "resting", .trigger = "drop", .fade = 100ms}}});
    const SpriteId id = scene.spawn({.machine = machine});
    scene.update(1100ms);
    EXPECT_TRUE(is_at(hand(id), Vec2{75, 0} + bent(0, 22.5)));
    scene.update(1s);
    scene.trigger(id, "drop");
    scene.update(50ms);
    EXPECT_TRUE(is_at(hand(id), bent(0, 45)));
    EXPECT_TRUE(refused(
        [&] {
            return scene.add_machine(
                {.states = {{"a", clip("rest")}}, .transitions = {{.to = "a", .trigger = "t", .fade = -1s}}});
        },
        ErrorCode::invalid_argument, {"fade"}));
}

TEST_F(Blending, SplittingAnUpdateOrRollingBackChangesNothing) {
    Scene split;
    split.add_sheet(arm_sheet());
    std::vector<SpriteId> ids;
    for (Scene* each : {&scene, &split}) {
        const MachineId machine =
            each->add_machine({.states = {{"a", clip("slide"), 9}, {"b", clip("raise"), 13}, {"c", clip("bend"), 7}},
                               .transitions = {{.to = "b", .trigger = "go", .fade = 150ms},
                                               {.from = "a", .to = "b", .at_end = true, .fade = 700ms},
                                               {.from = "b", .to = "c", .at_end = true, .fade = 500ms},
                                               {.from = "c", .to = "a", .at_end = true, .fade = 900ms}}});
        ids = {each->spawn({.machine = machine}), each->spawn({.clip = clip("raise")})};
        each->set_time_scale(ids[0], 0.7);
        ids.push_back(Poser(*each).add_track(ids[0], "lower", clip("raise"), {.fade = 300ms}));
    }
    Dice dice(2);
    for (int round = 0; round < 150; ++round) {
        const int choice = dice.below(4);
        const Play how{.fade = dice.below(600) * 1ms};
        const char* const name = std::array{"raise", "bend", "slide"}[dice.below(3)];
        for (Scene* each : {&scene, &split}) {
            choice == 0 ? each->trigger(ids[0], "go") : each->play(ids[1 + choice % 2], name, how);
        }
        const Time step{dice.below(dice.one_in(10) ? 4'000'000'000U : 150'000'000U)};
        scene.update(step);
        for (Time left = step; left > Time::zero();) {
            const Time part = std::min(left, Time{dice.below(60'000'000)});
            split.update(part);
            left -= part;
        }
        split.restore(split.snapshot());
        ASSERT_EQ(scene.checksum(), split.checksum()) << round;
        ASSERT_EQ(hand(ids[0]), split.socket(ids[0], "hand"));
        ASSERT_EQ(hand(ids[1]), split.socket(ids[1], "hand"));
    }
    scene.update(24h * 365); // Laps are counted, and not played.
    EXPECT_TRUE(hand(ids[0]));
}

TEST_F(Blending, ATrackPlaysOnPartOfTheBodyByItsOpacityAndGivesItsOwnEvents) {
    const SpriteId id = spawn("raise");
    const SpriteId track = poser.add_track(id, "lower", clip("bend"));
    scene.update(300ms);
    EXPECT_TRUE(is_at(hand(id), bent(27, 90)));
    ASSERT_EQ(scene.events().size(), 1U);
    EXPECT_EQ(scene.events()[0].sprite, track);
    EXPECT_TRUE(is_at(scene.box(scene.events()[0], "hit")->corners[0], bent(27, 90) + polar(std::sqrt(8), 117 + 225)));
    scene.set_tint(track, {255, 255, 255, 51});
    EXPECT_TRUE(is_at(restored().socket(id, "hand"), bent(27, 18)));
    const SpriteId later = poser.add_track(id, "", clip("rest"));
    EXPECT_TRUE(is_at(hand(id), bent(0, 0)));
    scene.despawn(later);
    scene.stop(track);
    EXPECT_TRUE(is_at(hand(id), bent(27, 0)));
    scene.despawn(id);
    EXPECT_EQ(scene.size(), 0U);
}

TEST_F(Blending, ATrackThatIsFiredAndForgottenFadesInAndOut) {
    const SpriteId id = spawn("rest");
    const SpriteId dot = scene.spawn({.sheet = scene.add_sheet(row_of_frames(1, 2))});
    scene.attach(dot, id, {.socket = "hand"});
    const SpriteId track =
        poser.add_track(id, "upper", clip("bend"), {.speed = 2, .despawn_at_end = true, .fade = 100ms});
    for (const auto& [step, degrees] : {std::pair{0ms, 0.0}, {25ms, 22.5}, {300ms, 90.0}, {125ms, 45.0}, {50ms, 0.0}}) {
        scene.update(step);
        EXPECT_TRUE(is_at(hand(id), bent(0, degrees))) << degrees;
        EXPECT_EQ(scene.pick(bent(0, degrees)), dot);
    }
    EXPECT_FALSE(scene.contains(track));
    EXPECT_FALSE(poser.add_track(id, "upper", scene.clip(scene.add_sheet(arm_sheet()), "bend")));
    EXPECT_TRUE(complained("another sheet"));
}

} // namespace
} // namespace flipsheet::test
