// The part of the viewer that needs no window.

#include "apps/editor/preview.hpp"
#include "support/art.hpp"
#include "support/scratch.hpp"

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
    tool::Preview preview{folder.write("art", "walk once"), listed_clips};
};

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
    preview.open(folder.write("bare", ""), listed_clips);
    preview.step(-1);
    EXPECT_EQ(preview.frame(), 0);
    preview.scrub(6);
    preview.step(1);
    preview.step(1);
    EXPECT_EQ(preview.frame(), 7);
}

TEST_F(ViewerTest, ItFollowsTheFileThroughABrokenSave) {
    preview.select_clip("once");
    folder.write("art", "broken");
    preview.update(250ms);
    EXPECT_NE(preview.error().find("broken"), std::string::npos);
    EXPECT_EQ(preview.frame(), 6);

    folder.write("art", "run");
    preview.update(250ms);
    EXPECT_EQ(preview.error(), "");
    EXPECT_NE(preview.notice().find("\"once\" has gone"), std::string::npos);
    EXPECT_EQ(preview.clip()->name(), "run");
}

TEST_F(ViewerTest, AFileThatCannotBeOpenedLeavesTheOldOne) {
    preview.open(folder / "missing.json");
    EXPECT_NE(preview.error().find("missing.json"), std::string::npos);
    EXPECT_EQ(preview.file(), folder / "art");
    preview.update(250ms);
    EXPECT_EQ(preview.frame(), 2);
}

} // namespace
} // namespace flipsheet::test
