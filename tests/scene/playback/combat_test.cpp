#include "scene/scene_fixture.hpp"

namespace flipsheet::test {
namespace {

class Combat : public SceneTest {
protected:
    ClipId slash = scene.add_clip(hero, {.name = "slash",
                                         .frames = {0, 1, 2, 3},
                                         .durations = {100ms},
                                         .repeat = 1,
                                         .windows = {{"active", {1, 1}}, {"combo", {2, 3}}}});
    MachineId fighter = scene.add_machine({"fighter",
                                           {{"idle", idle}, {"first", slash}, {"second", die}},
                                           {{.from = "idle", .to = "first", .trigger = "attack"},
                                            {.from = "first", .to = "second", .trigger = "attack", .window = "combo"},
                                            {.from = "first", .to = "idle", .at_end = true},
                                            {.from = "second", .to = "idle", .at_end = true}}});
    SpriteId knight = scene.spawn({.machine = fighter});

    /// Such as "+active 100", with milliseconds.
    std::vector<std::string> story(Time step) {
        scene.update(step);
        std::vector<std::string> lines;
        for (const Event& event : scene.events()) {
            const std::array<const char*, 6> signs{"loop", "", "end", "-", ">", "+"};
            lines.push_back(signs.at(static_cast<std::size_t>(event.kind)) + std::string(event.marker) + " " +
                            std::to_string(event.first / 1ms));
        }
        return lines;
    }
    std::string_view state_after_second_press(Time lifetime, Time freeze = {}) {
        scene.run(knight, fighter);
        scene.trigger(knight, "attack");
        scene.trigger(knight, "attack", lifetime);
        scene.hit_stop(knight, freeze);
        scene.update(250ms + freeze);
        return scene.state(knight);
    }
};
using Story = std::vector<std::string>;

TEST_F(Combat, ATriggerIsForgottenUnlessItIsConsumedWithinItsLifetime) {
    EXPECT_EQ(state_after_second_press(200ms), "second");
    EXPECT_EQ(state_after_second_press(200ms - Time{1}), "first");
    EXPECT_EQ(state_after_second_press(0ms), "first");
    EXPECT_EQ(state_after_second_press(200ms, 1s), "second");
}

TEST_F(Combat, ATriggerCanBeClearedOrGivenAgainWithoutALifetime) {
    scene.trigger(knight, "attack");
    scene.trigger(knight, "attack");
    EXPECT_TRUE(scene.clear_trigger(knight, scene.name_id("attack")));
    scene.update(1s);
    EXPECT_EQ(scene.state(knight), "idle");
    scene.trigger(knight, "attack", 0ms);
    scene.trigger(knight, "attack", 10ms);
    scene.trigger(knight, "attack");
    scene.update(250ms);
    EXPECT_EQ(scene.state(knight), "second");
}

TEST_F(Combat, ASlowFrameSkipsNoStateOrWindow) {
    scene.set_report_states(knight, true);
    scene.trigger(knight, "attack");
    scene.trigger(knight, "attack");
    EXPECT_EQ(story(1s), (Story{">first 0", "+active 100", "-active 200", "+combo 200", "-combo 200", ">second 200",
                                "+falling 300", "-falling 400", "end 500", ">idle 500"}));
    scene.set_report_states(knight, false);
    scene.trigger(knight, "attack");
    EXPECT_EQ(story(1s), Story{"end 400"});
}

TEST_F(Combat, AnInterruptionClosesAWindowAtTheNextUpdateEvenAfterARestore) {
    const SpriteId id = scene.spawn({.clip = slash, .play = {.offset = 150ms}, .report_states = true});
    EXPECT_EQ(story(10ms), Story{"+active 0"});
    scene.stop(id);
    scene.restore(scene.snapshot());
    EXPECT_EQ(story(10ms), Story{"-active 0"});
    EXPECT_EQ(scene.events()[0].clip, slash);
    EXPECT_EQ(story(10ms), Story{});
}

TEST_F(Combat, ATimeScaleLastsThroughTransitionsPlaysAndQueues) {
    scene.set_time_scale(knight, 0.5);
    scene.trigger(knight, "attack");
    EXPECT_EQ(story(1s), Story{"end 800"});
    EXPECT_EQ(scene.playhead(knight)->position, 100ms);
    scene.play(knight, die, {.speed = 3});
    scene.queue(knight, run);
    EXPECT_EQ(story(700ms), (Story{"end 200", "step 600"}));
    EXPECT_EQ(scene.time_scale(knight), Speed(0.5));
}

TEST_F(Combat, SpritesThatShareAClockAreInStepWheneverTheyStart) {
    const SpriteDesc water{.clip = burn, .group = 2, .play = {.speed = 0.7, .in_step = true}};
    scene.update(33ms);
    const SpriteId first = scene.spawn(water);
    scene.set_group_scale(2, 1.3);
    scene.update(1234ms);
    scene.restore(scene.snapshot());
    const SpriteId second = scene.spawn(water);
    scene.set_group(knight, 2);
    scene.play(knight, burn, water.play);
    scene.update(77ms);
    EXPECT_NE(scene.playhead(first)->position, 0s);
    EXPECT_EQ(scene.playhead(second), scene.playhead(first));
    EXPECT_EQ(scene.playhead(knight), scene.playhead(first));
}

TEST_F(Combat, KeepingThePhaseDoesNotRepeatAMarker) {
    const ClipId shoot =
        scene.add_clip(hero, {.name = "shoot", .frames = {0, 1, 2, 3}, .durations = {100ms}, .markers = {{"step", 2}}});
    scene.run(knight, scene.add_machine({"gunner",
                                         {{"run", run}, {"shoot", shoot}},
                                         {{.to = "shoot", .trigger = "fire", .keep_phase = true}}}));
    EXPECT_EQ(story(200ms), Story{"step 200"});
    scene.trigger(knight, "fire");
    EXPECT_EQ(story(400ms), Story{"step 400"});
}

Sheet with_machine(const std::string& facing, std::vector<SheetState> states, const std::string& parameter) {
    Sheet art = hero_art();
    art.add_facing_set({"go", {facing, ""}});
    art.add_machine({"mind",
                     std::move(states),
                     {{.to = "walk", .when = {{parameter}}},
                      {.to = "rest", .when = {{"speed", Compare::less, 0}, {parameter, Compare::equal, 0}}}}});
    return art;
}

TEST_F(Combat, ASheetsOwnMachineAndFacingsChangeInPlaceWithNewArt) {
    const SheetId sheet = scene.add_sheet(with_machine("run", {{"rest", "idle"}, {"walk", "go"}}, "moving"));
    const MachineId mind = scene.machine(sheet, "mind");
    const SpriteId id = scene.spawn({.machine = mind});
    scene.set_parameter(id, "speed", 7);
    scene.set_parameter(id, "moving", 1);
    scene.update(200ms);
    EXPECT_EQ(scene.frame(id), 7);
    scene.replace_sheet(sheet, with_machine("idle", {{"walk", "go"}, {"gone", "die"}, {"rest", "idle"}}, "going"));
    EXPECT_EQ(scene.machine(sheet, "mind"), mind);
    EXPECT_EQ(std::tuple(scene.state(id), scene.frame(id), scene.parameter(id, "speed")), std::tuple("walk", 1, 7.0F));
    scene.set_parameter(id, "speed", -1);
    EXPECT_EQ(scene.state(id), "rest");
    EXPECT_THROW(static_cast<void>(scene.machine(sheet, "mnid")), Error);
}

} // namespace
} // namespace flipsheet::test
