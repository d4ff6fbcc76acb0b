// The part of the viewer that needs no window.

#include "support/art.hpp"
#include "support/scratch.hpp"
#include "tool/view_player.hpp"

#include <gtest/gtest.h>

namespace flipsheet::test {
namespace {

using namespace std::chrono_literals;

/// The file lists clips of four frames of 100 ms. One called "once" plays once, and "broken" cannot be loaded.
Sheet listed_clips(const std::filesystem::path& file) {
    Sheet sheet = row_of_frames(8);
    sheet.remove_clip("default");
    std::istringstream names(content_of(file));
    for (std::string name; names >> name;) {
        const int first = 4 * static_cast<int>(sheet.clips().size());
        sheet.add_clip({.name = name,
                        .frames = {first, first + 1, first + 2, first + 3},
                        .durations = {name == "broken" ? -1ms : 100ms},
                        .repeat = name == "once" ? 1 : 0});
    }
    return sheet;
}

class ViewerTest : public testing::Test {
protected:
    Scratch folder;
    tool::Player player{folder.write("art", "walk once"), listed_clips};
};

TEST_F(ViewerTest, ItPlaysPausesStepsAndScrubs) {
    player.update(150ms);
    EXPECT_EQ(player.frame(), 1);
    player.toggle_pause();
    player.update(1s);
    EXPECT_EQ(player.frame(), 1);
    player.step(-2);
    EXPECT_EQ(player.frame(), 3);
    player.scrub(2);
    EXPECT_FALSE(player.playing());
    player.toggle_pause();
    player.speed = -2;
    player.update(75ms);
    EXPECT_EQ(player.frame(), 0);
}

TEST_F(ViewerTest, AFinishedClipIsReplayedAfterAMomentIfWanted) {
    player.select_clip("once");
    player.update(400ms);
    player.update(100ms);
    EXPECT_EQ(player.frame(), 7);
    player.update(400ms);
    EXPECT_EQ(player.frame(), 4);

    player.replay = false;
    player.update(400ms);
    player.update(1s);
    EXPECT_EQ(player.frame(), 7);
    EXPECT_FALSE(player.playing());
    player.toggle_pause();
    EXPECT_EQ(player.frame(), 4);
}

TEST_F(ViewerTest, OnionSkinsWrapOnlyWhereTheClipDoes) {
    EXPECT_EQ(player.neighbour(-1), 3);
    EXPECT_EQ(player.neighbour(2), 2);
    player.select_clip("once");
    EXPECT_EQ(player.neighbour(-1), -1);
    EXPECT_EQ(player.neighbour(1), 5);
}

TEST_F(ViewerTest, WithoutClipsItStepsThroughTheFrames) {
    player.open(folder.write("bare", ""), listed_clips);
    player.step(-1);
    EXPECT_EQ(player.frame(), 0);
    player.scrub(6);
    player.step(1);
    player.step(1);
    EXPECT_EQ(player.frame(), 7);
}

TEST_F(ViewerTest, ItFollowsTheFileThroughABrokenSave) {
    player.select_clip("once");
    folder.write("art", "broken");
    player.update(250ms);
    EXPECT_NE(player.error().find("broken"), std::string::npos);
    EXPECT_EQ(player.frame(), 6);

    folder.write("art", "run");
    player.update(250ms);
    EXPECT_EQ(player.error(), "");
    EXPECT_NE(player.notice().find("\"once\" has gone"), std::string::npos);
    EXPECT_EQ(player.clip()->name(), "run");
}

TEST_F(ViewerTest, AFileThatCannotBeOpenedLeavesTheOldOne) {
    player.open(folder / "missing.json");
    EXPECT_NE(player.error().find("missing.json"), std::string::npos);
    EXPECT_EQ(player.file(), folder / "art");
    player.update(250ms);
    EXPECT_EQ(player.frame(), 2);
}

} // namespace
} // namespace flipsheet::test
