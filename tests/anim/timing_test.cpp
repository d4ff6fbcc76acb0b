#include "support/clips.hpp"
#include "support/errors.hpp"

#include <cmath>
#include <limits>

namespace flipsheet::test {
namespace {

using namespace std::chrono_literals;
using Frames = std::vector<int>;
using Events = std::vector<ClipEvent>;

Frames sampled(const Clip& clip, int count) {
    Frames frames;
    for (int i = 0; i < count; ++i) {
        frames.push_back(frame_at(clip, i * 100ms));
    }
    return frames;
}

Events events_of(const Clip& clip, Playhead& playhead, AnyTime step) {
    Events events;
    advance(clip, playhead, step, &events);
    return events;
}

ClipEvent finished_at(Time time) { return {EventKind::finished, -1, {}, 1, time, time}; }

ClipDesc four(Direction direction = Direction::forward, int repeat = 0) {
    return {.name = "four", .frames = {0, 1, 2, 3}, .durations = {100ms}, .direction = direction, .repeat = repeat};
}

TEST(Time, CommonRatesAreWholeAndOthersRoundOnce) {
    EXPECT_EQ(to_time(1ms).count(), 705'600);
    EXPECT_EQ(to_time(std::chrono::duration<double>(1.0 / 144)).count(), 4'900'000);
    EXPECT_EQ(to_time(1ns).count(), 1);
    EXPECT_EQ(to_time(1us).count(), 706);
    EXPECT_EQ(to_time(std::chrono::hours::max()), max_time);
    EXPECT_EQ(to_time(std::chrono::duration<float>(std::nanf(""))), -max_time);
}

TEST(Clip, RefusesWhatCannotPlayAndNamesTheClip) {
    const auto refuses = [](ClipDesc desc, std::string_view cause) {
        desc.name = "walk";
        return refused([&] { return Clip(desc); }, ErrorCode::invalid_argument, {"'walk'", cause});
    };
    EXPECT_TRUE(refuses({.durations = {1ms}}, "no frames"));
    EXPECT_TRUE(refuses({.frames = {0, 1, 2}, .durations = {0ms, 0ms, 0ms}}, "no time"));
    EXPECT_TRUE(refuses({.frames = {0, 1}, .durations = {5ms, -1ms}}, "index 1 is negative"));
    EXPECT_TRUE(refuses({.frames = {0, 1, 2}, .durations = {5ms, 5ms}}, "2 durations for 3 frames"));
    EXPECT_TRUE(refuses({.frames = {0}, .total = 1s, .fps = 10}, "exactly one"));
    EXPECT_TRUE(refuses({.frames = {0}, .fps = std::nan("")}, "not a number"));
    EXPECT_TRUE(refuses({.frames = {0}, .fps = 1, .markers = {{"hit", 1}}}, "marker 'hit'"));
    EXPECT_TRUE(refuses({.frames = {0}, .total = 24h * 365, .repeat = 100}, "50 years"));
}

TEST(Clip, ATotalIsSharedByTheFloorRule) {
    const Clip clip({.frames = {0, 1, 2, 3, 4, 5, 6}, .total = Time{100}});
    for (int t = 0; t < 100; ++t) {
        EXPECT_EQ(frame_at(clip, Time{t}), t * 7 / 100);
    }
    EXPECT_EQ(Clip({.frames = {0, 1, 2}, .fps = 24}).length(), 125ms);
}

TEST(Clip, SnapsMillisecondsToATickRate) {
    const Clip clip = Clip({.frames = {0, 1, 2, 3, 4}, .durations = {17ms, 33ms, 50ms, 1ms, 0ms}}).snapped(60);
    const Time tick = Time{1s} / 60;
    EXPECT_EQ(clip.desc().durations, (Durations{tick, 2 * tick, 3 * tick, tick, 0ms}));
}

TEST(Timing, ManySmallStepsEqualOneLargeOne) {
    const Clip clip({.frames = {0, 1, 2, 3}, .durations = {50ms}});
    Playhead small = start(clip);
    Playhead large = small;
    for (int i = 0; i < 1004; ++i) {
        advance(clip, small, 16ms);
    }
    advance(clip, large, 16064ms);
    EXPECT_EQ(small, large);
    EXPECT_EQ(small.position, 64ms);
    EXPECT_EQ(frame_at(clip, small), 1);
}

TEST(Timing, FinishesAtTheEndAndNotATickBefore) {
    const Clip clip({.frames = {0, 1, 2}, .durations = {30ms, 70ms, 150ms}, .repeat = 1});
    Playhead playhead = start(clip);
    advance(clip, playhead, 250ms - Time{1});
    EXPECT_FALSE(playhead.finished);
    EXPECT_EQ(advance(clip, playhead, Time{5}), Time{4});
    EXPECT_TRUE(playhead.finished);
    EXPECT_EQ(progress(clip, playhead), 1.0);
}

TEST(Timing, UnevenDurationsOwnTheirStartButNotTheirEnd) {
    const Clip clip({.frames = {0, 1, 2}, .durations = {1ms, 5000ms, 100ms}});
    EXPECT_EQ((Frames{frame_at(clip, 16ms), frame_at(clip, 5000ms), frame_at(clip, 5001ms)}), (Frames{1, 1, 2}));
}

TEST(Timing, PingPongShowsTheTurningFrameOnce) {
    const Clip endless(four(Direction::pingpong));
    EXPECT_EQ(sampled(endless, 8), (Frames{0, 1, 2, 3, 2, 1, 0, 1}));
    Playhead playhead = start(endless);
    EXPECT_EQ(events_of(endless, playhead, 1800ms), (Events{{EventKind::looped, -1, {}, 3, 600ms, 1800ms}}));

    const Clip twice(four(Direction::pingpong, 2));
    EXPECT_EQ(sampled(twice, 8), (Frames{0, 1, 2, 3, 2, 1, 0, 0}));
    playhead = start(twice);
    EXPECT_EQ(events_of(twice, playhead, 1s), Events{finished_at(700ms)});
}

TEST(Timing, RepeatsCountPasses) {
    const auto clip = [](Direction direction, int repeat) {
        return Clip({.frames = {2, 3, 4}, .durations = {100ms}, .direction = direction, .repeat = repeat});
    };
    EXPECT_EQ(sampled(clip(Direction::forward, 2), 7), (Frames{2, 3, 4, 2, 3, 4, 4}));
    EXPECT_EQ(sampled(clip(Direction::pingpong, 1), 4), (Frames{2, 3, 4, 4}));
    EXPECT_EQ(sampled(clip(Direction::pingpong_reverse, 0), 6), (Frames{4, 3, 2, 3, 4, 3}));
}

TEST(Timing, ReverseAndNegativeSpeedShowTheSameFrames) {
    const Clip reversed({.frames = {0, 1, 2}, .durations = {100ms}, .direction = Direction::reverse, .repeat = 1});
    const Clip plain({.frames = {0, 1, 2}, .durations = {100ms}, .repeat = 1});
    for (auto [clip, playhead] : {std::pair{reversed, start(reversed)}, std::pair{plain, start(plain, -1)}}) {
        EXPECT_EQ(frame_at(clip, playhead), 2);
        advance(clip, playhead, 100ms);
        EXPECT_EQ(frame_at(clip, playhead), 1);
        advance(clip, playhead, 150ms);
        EXPECT_EQ(frame_at(clip, playhead), 0);
        EXPECT_EQ(events_of(clip, playhead, 1s), Events{finished_at(50ms)});
    }
}

TEST(Timing, SettingTheSpeedDoesNotFinishAgain) {
    const Clip clip({.frames = {0}, .durations = {80ms}, .repeat = 1});
    Playhead playhead = start(clip);
    Events events = events_of(clip, playhead, 100ms);
    for (int i = 0; i < 100; ++i) {
        playhead.speed = i % 3;
        advance(clip, playhead, 16ms, &events);
    }
    EXPECT_EQ(events, Events{finished_at(80ms)});
}

TEST(Timing, OneFramePingPongs) {
    ClipDesc desc{.frames = {0}, .durations = {80ms}, .direction = Direction::pingpong};
    Playhead playhead = start(Clip(desc));
    advance(Clip(desc), playhead, 1h);
    EXPECT_FALSE(playhead.finished);
    desc.repeat = 2;
    playhead = start(Clip(desc));
    EXPECT_EQ(events_of(Clip(desc), playhead, 1s).back(), finished_at(160ms));
}

TEST(Timing, TurningBackFinishesAtTheStart) {
    const Clip clip({.frames = {0, 1, 2}, .durations = {100ms}, .repeat = 1});
    Playhead playhead = start(clip);
    advance(clip, playhead, 150ms);
    playhead.speed = -1;
    EXPECT_EQ(events_of(clip, playhead, 200ms), Events{finished_at(150ms)});
    EXPECT_EQ(frame_at(clip, playhead), 0);
}

TEST(Timing, AChangeOfSpeedKeepsThePosition) {
    const Clip clip(four());
    Playhead playhead = start(clip);
    Frames frames;
    for (const auto step : {150ms, 10ms, 10ms}) {
        advance(clip, playhead, step);
        playhead.speed = 3;
        frames.push_back(frame_at(clip, playhead));
    }
    EXPECT_EQ(frames, (Frames{1, 1, 2}));
}

TEST(Timing, NothingMovesOnBadInputOrWhilePaused) {
    const Clip clip(four());
    for (Playhead playhead : {Playhead{.speed = std::nan("")}, Playhead{.speed = 0}, Playhead{.paused = true}}) {
        const Playhead before = playhead;
        advance(clip, playhead, 1s);
        EXPECT_EQ(playhead, before);
    }
    Playhead playhead;
    advance(clip, playhead, -1ms);
    advance(clip, playhead, std::chrono::duration<double>(std::nan("")));
    advance(clip, playhead, std::chrono::duration<double>(std::numeric_limits<double>::infinity()));
    EXPECT_EQ(playhead, Playhead{});
}

TEST(Timing, SpeedsComeFromRatesAndLengths) {
    const Clip clip(four(Direction::forward, 1));
    EXPECT_EQ(speed_for_fps(clip, 25), Speed{2.5});
    Playhead playhead = start(clip, speed_for_length(clip, 1300ms));
    EXPECT_EQ(events_of(clip, playhead, 2s), Events{finished_at(1300ms)});
    EXPECT_FALSE(speed_for_length(clip, 0s).valid());
}

TEST(Timing, RandomPhasesAreSpreadAndRepeatable) {
    const Clip clip(four());
    std::array<int, 4> counts{};
    for (std::uint64_t seed = 0; seed < 4000; ++seed) {
        ++counts[static_cast<std::size_t>(frame_at(clip, random_phase(clip, seed)))];
    }
    EXPECT_GT(std::ranges::min(counts), 900);
    EXPECT_EQ(random_phase(clip, 0).count(), 0xE220A8397B1DCDAFU % 282'240'000); // SplitMix64's first output.
}

TEST(Seeking, ByTimeIndexAndSteps) {
    const Clip clip(four(Direction::pingpong));
    Playhead playhead = start(clip, {}, 1s);
    EXPECT_EQ(playhead.position, 400ms);
    seek(clip, playhead, 750ms);
    EXPECT_EQ(progress(clip, playhead), 0.25);
    seek_index(clip, playhead, 3);
    seek_index(clip, playhead, 4);
    EXPECT_EQ(playhead.position, 300ms);
    step_frames(clip, playhead, 4);
    EXPECT_EQ(playhead.position, 100ms);
    step_frames(clip, playhead, -2);
    EXPECT_EQ(playhead.position, 500ms);

    const Clip thrice(four(Direction::forward, 3));
    playhead = start(thrice);
    step_frames(thrice, playhead, 6);
    EXPECT_EQ(playhead.position, 600ms);
    step_frames(thrice, playhead, std::numeric_limits<int>::max());
    EXPECT_EQ(playhead.position, 1100ms);
    seek(thrice, playhead, 1h);
    EXPECT_TRUE(playhead.finished);
    EXPECT_EQ(events_of(thrice, playhead, 1ms), Events{finished_at(0ms)});
}

TEST(Events, ALongStepGivesOneRecordOfEach) {
    ClipDesc desc = four();
    desc.markers = {{"step", 2}};
    const Clip clip(desc);
    Playhead playhead = start(clip);
    EXPECT_EQ(events_of(clip, playhead, 1050ms),
              (Events{{EventKind::marker, 0, {}, 3, 200ms, 1000ms}, {EventKind::looped, -1, {}, 2, 400ms, 800ms}}));
    EXPECT_EQ(frame_at(clip, playhead), 2);
    EXPECT_EQ(events_of(clip, playhead, 24h * 365 * 100).front().count, 7'884'000'000);
}

TEST(Events, AMarkerOnTheFirstFrameComesOnceInTheFirstStep) {
    ClipDesc desc = four();
    desc.markers = {{"begin", 0}};
    const Clip clip(desc);
    Playhead playhead = start(clip);
    EXPECT_EQ(events_of(clip, playhead, 10ms), (Events{{EventKind::marker, 0, {}, 1, 0ms, 0ms}}));
    EXPECT_EQ(events_of(clip, playhead, 10ms), Events{});
}

TEST(Events, ASkippedFrameStillFiresItsMarker) {
    const Clip clip({.frames = {0, 1, 2}, .durations = {100ms, 0ms, 100ms}, .markers = {{"blink", 1}}});
    Playhead playhead = start(clip);
    EXPECT_EQ(events_of(clip, playhead, 100ms), (Events{{EventKind::marker, 0, {}, 1, 100ms, 100ms}}));
    EXPECT_EQ(frame_at(clip, playhead), 2);
}

TEST(Windows, AreAQueryOnThePosition) {
    ClipDesc desc = four();
    desc.windows = {{"invulnerable", {1, 2}}};
    const Clip clip(desc);
    const auto open = [&](AnyTime time) { return in_window(clip, start(clip, {}, time), "invulnerable"); };
    EXPECT_EQ((std::array{open(99ms), open(100ms), open(299ms), open(300ms)}), (std::array{false, true, true, false}));
    EXPECT_FALSE(in_window(clip, start(clip, {}, 150ms), "cancel"));
}

TEST(Release, LeavesTheLoopThroughTheOutro) {
    ClipDesc desc = four();
    desc.loop = {1, 2};
    const Clip clip(desc);
    EXPECT_EQ(sampled(clip, 6), (Frames{0, 1, 2, 1, 2, 1}));
    Playhead playhead = start(clip, {}, 550ms);
    release(clip, playhead);
    advance(clip, playhead, 150ms);
    EXPECT_EQ(frame_at(clip, playhead), 3);
    EXPECT_EQ(events_of(clip, playhead, 1s), Events{finished_at(100ms)});
}

TEST(Rephase, KeepsTheShareOfTheLoop) {
    const Clip slow({.frames = {4, 5, 6, 7}, .durations = {300ms}});
    EXPECT_EQ(rephase(Clip(four()), slow, Playhead{.position = 200ms}).position, 600ms);
    EXPECT_EQ(rephase(Clip(four()), slow, start(Clip(four()), -1)), start(slow, -1));
}

TEST(Clock, ScalesHoldsAndKeepsItsRemainder) {
    Clock clock{.scale = 0.25, .hold = Time{10}};
    EXPECT_EQ(clock.time_for(Time{2}), Time{18});
    EXPECT_EQ(clock.tick(Time{13}), Time{0});
    EXPECT_EQ(clock.tick(Time{1}), Time{1});
    clock.paused = true;
    EXPECT_EQ(clock.tick(1s), Time{0});
}

} // namespace
} // namespace flipsheet::test
