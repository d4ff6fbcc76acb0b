#include "apps/editor/preview.hpp"
#include "support/skeletons.hpp"

#include <gtest/gtest.h>

#include <sstream>

namespace flipsheet::test {
namespace {

using namespace std::chrono_literals;

/// The text lists clips of four frames of 100 ms. One called "once" plays once.
Sheet listed_clips(const std::string& text) {
    Sheet sheet = row_of_frames(8);
    sheet.remove_clip("default");
    std::istringstream names(text);
    for (std::string name; names >> name;) {
        const int first = 4 * static_cast<int>(sheet.clips().size());
        sheet.add_clip({.name = name,
                        .frames = {first, first + 1, first + 2, first + 3},
                        .durations = {100ms},
                        .repeat = name == "once" ? 1 : 0});
    }
    return sheet;
}

class ViewerTest : public testing::Test {
protected:
    tool::Preview preview{listed_clips("walk once")};
};

TEST_F(ViewerTest, ItPlaysAndScrubsASkeleton) {
    preview.replace(arm_sheet());
    preview.select_clip("slide");
    preview.update(150ms);
    EXPECT_TRUE(is_at(preview.scene().socket(preview.sprite(), "hand"), {35, 0}));
    preview.scrub(7);
    EXPECT_TRUE(is_at(preview.scene().socket(preview.sprite(), "hand"), {90, 0}));
}

TEST_F(ViewerTest, ItPlaysPausesStepsAndScrubs) {
    preview.update(150ms);
    EXPECT_EQ(preview.frame(), 1);
    preview.toggle_pause();
    preview.update(1s);
    EXPECT_EQ(preview.frame(), 1);
    preview.step(-2);
    EXPECT_EQ(preview.frame(), 3);
    preview.scrub(2);
    EXPECT_FALSE(preview.playing());
    preview.toggle_pause();
    preview.speed = -2;
    preview.update(75ms);
    EXPECT_EQ(preview.frame(), 0);
}

TEST_F(ViewerTest, AFinishedClipIsReplayedAfterAMomentIfWanted) {
    preview.select_clip("once");
    preview.update(400ms);
    preview.update(100ms);
    EXPECT_EQ(preview.frame(), 7);
    preview.update(400ms);
    EXPECT_EQ(preview.frame(), 4);

    preview.replay = false;
    preview.update(400ms);
    preview.update(1s);
    EXPECT_EQ(preview.frame(), 7);
    EXPECT_FALSE(preview.playing());
    preview.toggle_pause();
    EXPECT_EQ(preview.frame(), 4);
}

TEST_F(ViewerTest, OnionSkinsWrapOnlyWhereTheClipDoes) {
    EXPECT_EQ(preview.neighbour(-1), 3);
    EXPECT_EQ(preview.neighbour(2), 2);
    preview.select_clip("once");
    EXPECT_EQ(preview.neighbour(-1), -1);
    EXPECT_EQ(preview.neighbour(1), 5);
}

TEST_F(ViewerTest, WithoutClipsItStepsThroughTheFrames) {
    preview = tool::Preview(listed_clips(""));
    preview.step(-1);
    EXPECT_EQ(preview.frame(), 0);
    preview.scrub(6);
    preview.step(1);
    preview.step(1);
    EXPECT_EQ(preview.frame(), 7);
}

TEST_F(ViewerTest, NewArtKeepsTheClipAndThePhaseWhereItCan) {
    preview.select_clip("once");
    preview.update(250ms);
    preview.replace(listed_clips("once walk"));
    preview.update(60ms);
    EXPECT_EQ(preview.frame(), 3);
    preview.replace(listed_clips("run"));
    EXPECT_EQ(preview.clip()->name(), "run");
}

TEST_F(ViewerTest, AMachineFollowsItsTriggersParametersAndHeading) {
    Sheet sheet = listed_clips("walk once");
    sheet.add_facing_set({"go", {"walk", "once", "", "once"}});
    sheet.add_machine({"hero",
                       {{"moving", "go"}, {"attack", "once"}},
                       {{.to = "attack", .when = {{"armed"}}, .trigger = "hit"},
                        {.from = "attack", .to = "moving", .at_end = true}}});
    preview.replace(sheet);
    preview.run_machine("hero");
    preview.face({0, 1});
    EXPECT_EQ(preview.clip()->name(), "once");
    preview.face({-1, 0});
    EXPECT_EQ(preview.clip()->name(), "walk");
    preview.set_parameter("armed", 1);
    preview.trigger("hit");
    EXPECT_EQ(preview.scene().state(preview.sprite()), "attack");
    preview.update(550ms);
    EXPECT_EQ(preview.frame(), 1);

    preview.replace(sheet);
    EXPECT_EQ(preview.scene().state(preview.sprite()), "moving");
    preview.replace(listed_clips("walk"));
    EXPECT_EQ(preview.machine(), "");
    EXPECT_EQ(preview.clip()->name(), "walk");
}

} // namespace
} // namespace flipsheet::test
