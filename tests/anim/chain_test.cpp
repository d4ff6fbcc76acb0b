#include "support/clips.hpp"
#include "support/errors.hpp"

#include <cmath>

namespace flipsheet::test {
namespace {

using namespace std::chrono_literals;

constexpr ClipId idle{0, 1};
constexpr ClipId swing{1, 1};
constexpr ClipId guard{2, 1};

class Chains : public testing::Test {
protected:
    std::array<Clip, 3> clips{
        Clip({.frames = {0, 1}, .durations = {100ms}}),
        Clip({.frames = {2, 3, 4}, .durations = {100ms}, .repeat = 1, .markers = {{"hit", 1}}}),
        Clip({.frames = {5, 6, 7}, .durations = {100ms}, .loop = {{1, 1}}}),
    };
    ClipLookup lookup = [this](ClipId id) -> const Clip& { return clips[id.index]; };
    std::vector<ClipEvent> events;
    MachineState state;

    static MachineDesc fighter(std::vector<Transition> transitions) {
        return {"fighter", {{"idle", idle}, {"swing", swing}, {"guard", guard}}, std::move(transitions)};
    }
};

TEST_F(Chains, AClipAndItsReverseCarryTheLeftoverTime) {
    ClipId current = swing;
    Playhead playhead = start(clips[1]);
    const std::array queue{Cue{swing, -1}, Cue{idle}};
    EXPECT_EQ(advance(lookup, current, queue, playhead, 730ms, &events), 2U);
    EXPECT_EQ(current, idle);
    EXPECT_EQ(playhead.position, 130ms);
    EXPECT_EQ(events, (std::vector<ClipEvent>{{EventKind::marker, 0, swing, 2, 100ms, 400ms},
                                              {EventKind::finished, -1, swing, 2, 300ms, 600ms}}));
}

TEST_F(Chains, AnEndlessClipEndsWithItsLoopWhenAnotherWaits) {
    ClipId current = idle;
    Playhead playhead = start(clips[0], {}, 150ms);
    const std::array queue{Cue{swing}};
    EXPECT_EQ(advance(lookup, current, queue, playhead, 49ms), 0U);
    EXPECT_EQ(advance(lookup, current, queue, playhead, 1ms), 1U);
    EXPECT_EQ(playhead.position, 0ms);
}

TEST_F(Chains, InputsActAtOnceAndATriggerWaitsToBeConsumed) {
    const StateMachine machine(fighter({{.from = "idle", .to = "guard", .when = {{"threat", Compare::greater, 0.5F}}},
                                        {.from = "guard", .to = "idle", .when = {{"threat", Compare::less, 0.25F}}},
                                        {.from = "idle", .to = "swing", .trigger = "attack"}}));
    Playhead playhead = machine.start(lookup, state);
    EXPECT_TRUE(machine.set(lookup, state, playhead, "threat", 1));
    EXPECT_TRUE(machine.trigger(lookup, state, playhead, "attack"));
    machine.advance(lookup, state, playhead, 1s);
    EXPECT_EQ(state.state, 2);
    EXPECT_FALSE(machine.set(lookup, state, playhead, "threat", std::nanf("")));
    EXPECT_FALSE(machine.trigger(lookup, state, playhead, "jump"));
    machine.set(lookup, state, playhead, "threat", 0);
    EXPECT_EQ(state, MachineState{.state = 1});
}

TEST_F(Chains, ALoopIsLeftThroughItsOutroAndResumedIfTheReasonGoes) {
    const StateMachine machine(fighter({{.from = "guard", .to = "idle", .when = {{"safe"}}, .at_end = true}}));
    state.state = 2;
    Playhead playhead = machine.start(lookup, state);
    machine.advance(lookup, state, playhead, 1050ms);
    machine.set(lookup, state, playhead, "safe", 1);
    machine.advance(lookup, state, playhead, 100ms);
    EXPECT_EQ(frame_at(clips[2], playhead), 7);
    machine.set(lookup, state, playhead, "safe", 0);
    machine.advance(lookup, state, playhead, 450ms);
    EXPECT_EQ(frame_at(clips[2], playhead), 6);
    machine.set(lookup, state, playhead, "safe", 1);
    machine.advance(lookup, state, playhead, 230ms);
    EXPECT_EQ(state.state, 0);
    EXPECT_EQ(playhead.position, 30ms);
}

TEST_F(Chains, WholeLapsAreSkippedByArithmetic) {
    const StateMachine machine(
        fighter({{.from = "idle", .to = "swing", .at_end = true}, {.from = "swing", .to = "idle", .at_end = true}}));
    Playhead playhead = machine.start(lookup, state);
    constexpr std::int64_t laps = 1'000'000'000;
    machine.advance(lookup, state, playhead, laps * 500ms + 250ms, &events);
    EXPECT_EQ(state.state, 1);
    EXPECT_EQ(playhead.position, 50ms);
    EXPECT_EQ(events, (std::vector<ClipEvent>{{EventKind::finished, -1, idle, laps + 1, 200ms, laps * 500ms + 200ms},
                                              {EventKind::marker, 0, swing, laps, 300ms, laps * 500ms - 200ms},
                                              {EventKind::finished, -1, swing, laps, 500ms, laps * 500ms}}));
}

TEST_F(Chains, AnAnyStateTransitionHoldsItsOwnState) {
    const StateMachine machine(fighter({{.to = "guard", .when = {{"scared"}}}, {.to = "idle"}}));
    Playhead playhead = machine.start(lookup, state);
    machine.set(lookup, state, playhead, "scared", 1);
    machine.advance(lookup, state, playhead, 150ms);
    machine.set(lookup, state, playhead, "scared", 2);
    EXPECT_EQ(state.state, 2);
    EXPECT_EQ(playhead.position, 150ms);
}

TEST_F(Chains, UnknownStatesAndInstantCyclesAreRefused) {
    EXPECT_TRUE(
        refused([] { return StateMachine(fighter({{.to = "run"}})); }, ErrorCode::unknown_name, {"fighter", "'run'"}));
    const auto there_and_back = [](Compare back) {
        return StateMachine(fighter({{.from = "swing", .to = "guard", .when = {{"x", Compare::greater_equal, 1}}},
                                     {.from = "guard", .to = "swing", .when = {{"x", back, 1}, {"y"}}}}));
    };
    EXPECT_EQ(there_and_back(Compare::less).parameters(), (std::vector<std::string>{"x", "y"}));
    EXPECT_TRUE(refused([&] { return there_and_back(Compare::less_equal); }, ErrorCode::invalid_argument,
                        {"swing -> guard -> swing"}));
}

TEST(Directions, MirrorMissingFacingsAndDoNotFlicker) {
    const Directions four(std::array{idle, swing, ClipId{}, guard});
    EXPECT_EQ(four.facings()[2].clip, idle);
    EXPECT_TRUE(four.facings()[2].mirrored);
    EXPECT_EQ((std::array{four.choose(1, 0), four.choose(0, 1), four.choose(-1, 0), four.choose(0, -1)}),
              (std::array{0, 1, 2, 3}));
    EXPECT_EQ(four.choose(1, 1.1F, 0), 0); // 47.7 degrees
    EXPECT_EQ(four.choose(1.1F, 1, 1), 1);
    EXPECT_EQ(four.choose(1, 1.2F, 0), 1); // 50.2 degrees
    EXPECT_EQ(four.choose(0, 0, 3), 3);
    EXPECT_EQ(four.choose(std::nanf(""), 0, 3), 3);
    EXPECT_EQ(Directions(std::array{idle, ClipId{}}).choose(0.01F, 1, 1), 1);
    EXPECT_TRUE(refused(
        [] {
            return Directions(std::array{idle, ClipId{}, idle, guard});
        },
        ErrorCode::invalid_argument, {"facing 1"}));
}

} // namespace
} // namespace flipsheet::test
