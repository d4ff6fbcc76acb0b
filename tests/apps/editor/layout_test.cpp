#include "apps/editor/document/suggest_grid.hpp"
#include "apps/editor/editor_art.hpp"
#include "apps/editor/panels/timeline_layout.hpp"

#include <random>

namespace flipsheet::test {
namespace {

std::optional<Grid> suggested(const std::vector<Image>& images) { return tool::suggest_grid(images); }

TEST(SuggestGrid, ItFindsTheCellsBetweenTheGaps) {
    EXPECT_EQ(suggested({spaced_cells("ABCD/EF../G.A.", {16, 18})}), (Grid{.cell = {16, 18}}));
    EXPECT_EQ(suggested({spaced_cells("ABC", {7, 30})}), (Grid{.cell = {7, 30}}));
    EXPECT_EQ(suggested({spaced_cells("AB", {12, 9}), spaced_cells("CDE", {12, 9})}), (Grid{.cell = {12, 9}}));
    EXPECT_EQ(suggested({drawing("AAAA.BBBB.CCCC/AAAA.BBBB.CCCC")}), (Grid{.cell = {4, 2}, .spacing = 1}));

    Image opaque = spaced_cells("AB/CD");
    std::ranges::replace(opaque.pixels, transparent, white);
    EXPECT_EQ(suggested({opaque}), (Grid{.cell = {8, 8}}));
}

TEST(SuggestGrid, OnePictureOrNoneGivesNothing) {
    EXPECT_EQ(suggested({spaced_cells("A", {32, 32})}), std::nullopt);
    EXPECT_EQ(suggested({spaced_cells(".../.A./...")}), std::nullopt);
    EXPECT_EQ(suggested({spaced_cells("..")}), std::nullopt);
    EXPECT_EQ(suggested({drawing("A")}), std::nullopt);
}

TEST(TimelineLayout, CellsAreAsWideAsTheyAreLong) {
    const std::vector<Time> durations{100ms, 0ms, 300ms};
    EXPECT_EQ(tool::cell_edges(durations, 418), (std::vector<float>{0, 106, 112, 418}));
}

TEST(TimelineLayout, NoLabelOverprintsAnotherOrLeavesTheTimeline) {
    std::mt19937 random(7);
    const auto up_to = [&](unsigned most) { return static_cast<float>(random() % most); };
    for (int round = 0; round < 200; ++round) {
        std::vector<tool::Annotation> all(1 + random() % 8);
        for (tool::Annotation& each : all) {
            each.start = up_to(600);
            each.end = std::min(each.start + up_to(2) * up_to(200), 600.F);
            each.label_width = 10 + up_to(120);
        }
        const int lanes = tool::assign_lanes(all, 600, 3);
        EXPECT_GE(std::ranges::count_if(all, [](const auto& each) { return each.lane >= 0; }),
                  std::min<std::ptrdiff_t>(std::ssize(all), 3));
        const auto end = [](const tool::Annotation& each) {
            return std::max(each.end, each.label_start + each.label_width);
        };
        for (const tool::Annotation& a : all) {
            EXPECT_TRUE(a.lane < lanes && a.label_start >= 0 && end(a) <= 600);
            const auto collides = [&](const tool::Annotation& b) {
                return &a != &b && a.lane >= 0 && a.lane == b.lane && a.label_start < end(b) && b.label_start < end(a);
            };
            EXPECT_TRUE(std::ranges::none_of(all, collides)) << round;
        }
    }
}

} // namespace
} // namespace flipsheet::test
