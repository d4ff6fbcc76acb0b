#include "support/clips.hpp"

#include <flipsheet/anim.hpp>

#include <gtest/gtest.h>
#include <map>

namespace flipsheet::test {
namespace {

using std::chrono::milliseconds;
using Counts = std::map<std::pair<EventKind, int>, std::array<std::int64_t, 3>>; ///< The count, first and last.

void count(Counts& counts, const ClipEvent& event) {
    if (event.kind == EventKind::window_opened || event.kind == EventKind::window_closed) {
        auto& record =
            counts.try_emplace({event.kind, event.marker}, std::array<std::int64_t, 3>{0, event.first.count(), 0})
                .first->second;
        record = {record[0] + event.count, record[1], event.last.count()};
    }
}

TEST(Windows, TheEventsOfAStepAreWhatAskingAtEveryTickWouldShow) {
    for (std::uint32_t seed = 0; seed < 600; ++seed) {
        Dice dice(seed);
        ClipDesc desc = random_clip(dice, Time{2}, 6);
        const auto size = static_cast<int>(desc.frames.size());
        const int first = dice.below(size);
        const int other = dice.below(size);
        desc.windows = {{"open", {first, dice.between(first, size - 1)}}, {"open", {other, other}}};
        const Clip clip(desc);
        Playhead slow = start(clip, dice.one_in(3) ? -0.5 : 1, Time{dice.below(20)});
        slow.released = clip.endless() && dice.one_in(4);
        Playhead fast = slow;
        const int step = dice.below(200);
        Counts expected;
        for (int tick = 1; tick <= step; ++tick) {
            const bool before = in_window(clip, slow, "open");
            advance(clip, slow, Time{1});
            if (in_window(clip, slow, "open") != before) {
                count(expected,
                      {before ? EventKind::window_closed : EventKind::window_opened, 0, {}, 1, Time{tick}, Time{tick}});
            }
        }
        std::vector<ClipEvent> events;
        advance(clip, fast, Time{step}, &events, Report::states);
        Counts actual;
        std::ranges::for_each(events, [&](const ClipEvent& event) { count(actual, event); });
        ASSERT_EQ(actual, expected) << seed;
    }
}

class Combo : public testing::Test {
protected:
    Clip swing{
        {.frames = {0, 1, 2, 3}, .durations = {milliseconds(100)}, .windows = {{"late", {2, 2}}, {"early", {0, 0}}}}};
    ClipLookup clips = [this](ClipId) -> const Clip& { return swing; };
    MachineState state;

    static StateMachine between(std::vector<Transition> transitions) {
        return StateMachine({"combo", {{"one", {1, 1}}, {"two", {2, 1}}}, std::move(transitions)});
    }
};

TEST_F(Combo, AnEarlyTriggerFiresAtTheTickAtWhichTheWindowOpens) {
    const StateMachine machine = between({{.from = "one", .to = "two", .trigger = "attack", .window = "late"}});
    Playhead playhead = machine.start(clips, state);
    machine.trigger(clips, state, playhead, "attack");
    EXPECT_EQ(state.state, 0);
    machine.advance(clips, state, playhead, milliseconds(350));
    EXPECT_EQ(state.state, 1);
    EXPECT_EQ(playhead.position, milliseconds(150));
}

TEST_F(Combo, AClearedTriggerDoesNothing) {
    const StateMachine machine = between({{.from = "one", .to = "two", .trigger = "attack", .window = "late"}});
    Playhead playhead = machine.start(clips, state);
    machine.trigger(clips, state, playhead, "attack");
    EXPECT_TRUE(machine.clear_trigger(clips, state, playhead, "attack"));
    machine.advance(clips, state, playhead, milliseconds(250));
    EXPECT_EQ(state.state, 0);
    machine.trigger(clips, state, playhead, "attack");
    EXPECT_EQ(state.state, 1);
}

TEST_F(Combo, ACycleOfWindowsIsCountedByArithmetic) {
    const StateMachine machine =
        between({{.from = "one", .to = "two", .window = "late"}, {.from = "two", .to = "one", .window = "late"}});
    Playhead playhead = machine.start(clips, state);
    std::vector<ClipEvent> events;
    machine.advance(clips, state, playhead, milliseconds(400'000'000'250), &events, Report::states);
    EXPECT_EQ(state.state, 1);
    EXPECT_EQ(playhead.position, milliseconds(50));
    EXPECT_EQ(std::ranges::find(events, EventKind::state_entered, &ClipEvent::kind)->count, 1'000'000'001);
}

TEST_F(Combo, WindowsThatAreOpenAtOnceCannotHangIt) {
    const StateMachine machine =
        between({{.from = "one", .to = "two", .window = "early"}, {.from = "two", .to = "one", .window = "early"}});
    Playhead playhead = machine.start(clips, state);
    machine.advance(clips, state, playhead, milliseconds(450));
    EXPECT_EQ(playhead.position, milliseconds(50));
    EXPECT_THROW(between({{.to = "two", .at_end = true, .window = "late"}}), Error);
}

} // namespace
} // namespace flipsheet::test
