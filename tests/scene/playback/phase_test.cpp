#include "scene/scene_fixture.hpp"

namespace flipsheet::test {
namespace {

class Phase : public SceneTest {
protected:
    std::int64_t markers_in(Time step) {
        scene.update(step);
        std::int64_t count = 0;
        for (const Event& event : scene.events()) {
            count += event.kind == EventKind::marker ? event.count : 0;
        }
        return count;
    }

    ClipId sprint = scene.add_clip(
        hero, {.name = "sprint", .frames = {0, 1, 2, 3}, .durations = {100ms}, .markers = {{"step", 2}}});
};

TEST_F(Phase, ASwapThatKeepsItReportsAMarkerOnce) {
    const MachineId machine = scene.add_machine(
        {"m", {{"run", run}, {"sprint", sprint}}, {{.to = "sprint", .trigger = "go", .keep_phase = true}}});
    const Ids sprites{scene.spawn({.clip = run}), scene.spawn({.machine = machine})};
    EXPECT_EQ(markers_in(200ms), 2);
    scene.play(sprites[0], sprint, {.keep_phase = true});
    scene.trigger(sprites[1], "go");
    EXPECT_EQ((std::array{scene.frame(sprites[0]), scene.frame(sprites[1])}), (std::array{2, 2}));
    EXPECT_EQ(markers_in(399ms), 0);
    EXPECT_EQ(markers_in(1ms), 2);
}

TEST_F(Phase, PlayingBackFromTheEndReportsTheLastFramesMarker) {
    const ClipId clip = scene.add_clip(
        hero, {.name = "two", .frames = {0, 1}, .durations = {100ms}, .repeat = 1, .markers = {{"last", 1}}});
    const SpriteId sprite = scene.spawn({.clip = clip, .play = {.speed = -1}});
    scene.seek(sprite, 200ms);
    std::int64_t count = 0;
    for (int step = 0; step < 10; ++step) {
        count += markers_in(16ms);
    }
    EXPECT_EQ(count, 1);
}

TEST_F(Phase, BackwardsFromEitherEndOfAnyClipASplitStepEqualsAWholeOne) {
    Dice dice(4);
    for (int round = 0; round < 400; ++round) {
        ClipDesc desc = random_clip(dice, 20ms, 6);
        desc.name = "random";
        const ClipId id = scene.add_clip(hero, desc);
        const Clip clip = scene.clip(id);
        const SpriteId sprite = scene.spawn({.clip = id});
        scene.update(dice.one_in(2) ? Time{} : clip.length());
        scene.set_speed(sprite, -dice.between(1, 20) / 7.0);
        if (!dice.one_in(3)) {
            scene.seek(sprite, dice.one_in(4) ? Time{} : clip.length());
        }
        Playhead whole = scene.playhead(sprite).value();
        std::vector<ClipEvent> events;
        advance(clip, whole, 160ms, &events);
        std::int64_t count = 0;
        for (const ClipEvent& event : events) {
            count += event.kind == EventKind::marker ? event.count : 0;
        }
        for (int step = 0; step < 10; ++step) {
            count -= markers_in(16ms);
        }
        ASSERT_EQ(count, 0) << round;
        ASSERT_EQ(scene.playhead(sprite), whole) << round;
        scene.despawn(sprite);
    }
}

TEST_F(Phase, AMachineWithSixteenParametersIsCheckedForCycles) {
    MachineDesc desc{"wide", {{"rest", idle}}};
    for (int i = 0; i < 16; ++i) {
        const std::string name = std::to_string(i);
        desc.states.push_back({name, run});
        desc.transitions.push_back({.to = name, .when = {{name, Compare::greater, 0}}});
    }
    const SpriteId sprite = scene.spawn({.machine = scene.add_machine(desc)});
    scene.set_parameter(sprite, "15", 1);
    EXPECT_EQ(scene.state(sprite), "15");
    desc.transitions.insert(desc.transitions.begin(),
                            {.from = "15", .to = "rest", .when = {{"3", Compare::equal, -2}}});
    EXPECT_TRUE(refused([&] { return scene.add_machine(desc); }, ErrorCode::invalid_argument, {"cycle", "15"}));
}

} // namespace
} // namespace flipsheet::test
