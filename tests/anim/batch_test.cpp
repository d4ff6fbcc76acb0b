#include "support/clips.hpp"

#include <flipsheet/anim.hpp>

#include <gtest/gtest.h>

namespace flipsheet::test {
namespace {

TEST(AdvanceMany, DoesWhatAdvanceAndFrameAtDoForEach) {
    struct Entity {
        Playhead playhead;
        int clip;
        int frame = -1;
    };
    constexpr Time unit = std::chrono::milliseconds(20);
    Dice dice(1);
    std::vector<Clip> clips;
    std::vector<Entity> all;
    for (int number = 0; number < 200; ++number) {
        clips.emplace_back(random_clip(dice, unit, 6));
        all.push_back({start(clips.back(), dice.one_in(2) ? 1 : dice.between(-5, 20) / 7.0), number});
    }
    all.push_back({{}, 200});
    std::vector<Entity> expected = all;
    for (int round = 0; round < 80; ++round) {
        const Time step = dice.one_in(20) ? dice.between(-1, 1) * 400 * unit : dice.below(9) * unit / 7;
        std::vector<BatchEvent> events;
        advance_many(clips, {{all, &Entity::playhead}, {all, &Entity::clip}, {all, &Entity::frame}}, step,
                     round % 2 == 0 ? &events : nullptr);
        std::vector<BatchEvent> expected_events;
        for (std::size_t i = 0; i < clips.size(); ++i) {
            std::vector<ClipEvent> own;
            advance(clips[i], expected[i].playhead, step, round % 2 == 0 ? &own : nullptr);
            for (const ClipEvent& event : own) {
                expected_events.push_back({i, event});
            }
            ASSERT_EQ(all[i].playhead, expected[i].playhead) << round;
            ASSERT_EQ(all[i].frame, frame_at(clips[i], expected[i].playhead));
        }
        ASSERT_EQ(events, expected_events) << round;
    }
    EXPECT_EQ(all.back().frame, -1);
}

TEST(Clips, MarkersThatAreAddedLaterActAsIfTheyHadBeenDescribed) {
    Dice dice(2);
    for (int round = 0; round < 200; ++round) {
        ClipDesc desc = random_clip(dice, Time{10}, 6);
        const Clip whole(desc);
        const std::vector<Marker> markers = std::exchange(desc.markers, {});
        const Clip bare(desc);
        Clip grown = bare;
        for (const Marker& marker : markers) {
            grown.add_marker(marker);
        }
        std::array<std::vector<ClipEvent>, 2> events;
        std::array<Playhead, 2> playheads;
        advance(whole, playheads[0], Time{999}, events.data());
        advance(grown, playheads[1], Time{999}, &events[1]);
        ASSERT_EQ(events[0], events[1]);
        ASSERT_TRUE(bare.desc().markers.empty());
    }
}

} // namespace
} // namespace flipsheet::test
