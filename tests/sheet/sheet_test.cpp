#include "support/art.hpp"
#include "support/errors.hpp"

#include <flipsheet/atlas/transform.hpp>

#include <numbers>

namespace flipsheet::test {
namespace {

using namespace std::chrono_literals;

TEST(Grid, NumbersCellsRowByRowAndHasADefaultClip) {
    const Sheet sheet = grid(filled(30, 20), {.cell = {10, 10}});
    ASSERT_EQ(sheet.frame_count(), 6);
    EXPECT_EQ(sheet.atlas().frames()[4].rect, (Rect{10, 10, 10, 10}));
    EXPECT_EQ(sheet.atlas().frames()[4].pivot, Vec2(5, 5));
    EXPECT_EQ(sheet.clip("default").length(), 600ms);
}

TEST(Grid, GivesEachCellsTextureCoordinates) {
    const Atlas atlas = grid(filled(32, 16), {.cell = {8, 8}}).atlas();
    EXPECT_EQ(atlas.uv(5), (Bounds{{0.25F, 0.5F}, {0.5F, 1}}));
    EXPECT_EQ(atlas.uv(8), Bounds{});
}

TEST(Grid, KeepsTheLastColumnWhenNoSpacingFollowsIt) {
    const Sheet sheet = grid(filled(1 + 8 + 2 + 8, 9), {.cell = {8, 8}, .margin = 1, .spacing = 2});
    ASSERT_EQ(sheet.frame_count(), 2);
    EXPECT_EQ(sheet.atlas().frames()[1].rect, (Rect{11, 1, 8, 8}));
}

TEST(Grid, WorksOutTheCellFromColumnsAndRows) {
    EXPECT_EQ(grid(filled(1024, 10), {.columns = 5, .rows = 1}).atlas().frames()[4].rect, (Rect{816, 0, 204, 10}));
    const Sheet spaced = grid(filled(24, 14), {.columns = 2, .rows = 1, .margin = 3, .spacing = 2});
    EXPECT_EQ(spaced.atlas().frames()[1].rect, (Rect{13, 3, 8, 8}));
}

TEST(Grid, RefusesCellsThatDoNotFit) {
    const auto cut = [](Grid layout) { return [=] { return grid(filled(16, 16), layout, {.frames = 100}); }; };
    EXPECT_TRUE(refused(cut({.cell = {32, 8}}), ErrorCode::invalid_argument, {"width", "32"}));
    EXPECT_TRUE(refused(cut({.cell = {8, 8}, .rows = 3}), ErrorCode::invalid_argument, {"height"}));
    EXPECT_TRUE(refused(cut({.cell = {-8, 8}}), ErrorCode::invalid_argument, {"negative"}));
    EXPECT_TRUE(refused(cut({}), ErrorCode::invalid_argument, {"cell"}));
    EXPECT_TRUE(refused(cut({.cell = {1, 1}}), ErrorCode::over_limit, {"256", "100"}));
}

TEST(Sheet, StripsMakeFramesAndReuseThoseThatExist) {
    Sheet sheet = grid(filled(32, 16), {.cell = {8, 8}, .rows = 1});
    EXPECT_EQ(sheet.add_strips({{{8, 0}, {8, 8}, 3}, {{0, 8}, {8, 8}, 2}}), (std::vector{1, 2, 3, 4, 5}));
    EXPECT_EQ(sheet.atlas().frames()[5].rect, (Rect{8, 8, 8, 8}));
    const auto overflow = [&] { return sheet.add_strips({{{0, 0}, {4, 4}, 1}, {{8, 0}, {8, 8}, 4}}); };
    EXPECT_TRUE(refused(overflow, ErrorCode::invalid_argument, {"outside", "32x16"}));
    EXPECT_EQ(sheet.frame_count(), 6);
}

TEST(Sheet, ClipsAreFoundReplacedAndRemovedByName) {
    Sheet sheet = row_of_frames(4);
    sheet.add_clip({.name = "a", .frames = {0}, .durations = {17ms}});
    sheet.add_clip({.name = "b", .frames = {1}, .durations = {50ms}});
    sheet.add_marker("a", {"step", 0});
    EXPECT_EQ(sheet.clips().size(), 3U);
    EXPECT_EQ(sheet.clip("a").desc().markers.size(), 1U);
    EXPECT_TRUE(sheet.remove_clip("a"));
    EXPECT_EQ(sheet.clip("b").length(), 50ms);
    EXPECT_TRUE(refused([&] { return sheet.clip("a"); }, ErrorCode::unknown_name, {"'a'", "default, b"}));
    const auto past_the_end = [&] { sheet.add_clip({.name = "b", .frames = {4}, .fps = 10}); };
    EXPECT_TRUE(refused(past_the_end, ErrorCode::invalid_argument, {"'b'", "frame 4"}));
    EXPECT_EQ(sheet.clip("b").length(), 50ms);
}

/// A 40x32 frame trimmed to 10x20, with its top left at (6, 4).
constexpr Frame trimmed_frame{.rect = {0, 0, 10, 20}, .offset = {6, 4}, .size = {40, 32}, .pivot = {20, 16}};

TEST(Geometry, AMirroredFrameMirrorsItsTrim) {
    const Box box = box_to_world(trimmed_frame, {.position = {20, 16}, .flip_x = true}, trimmed_frame.trimmed());
    EXPECT_EQ(box.bounds(), (Bounds{{24, 4}, {34, 24}}));
}

TEST(Geometry, EachFrameHangsFromItsOwnPivot) {
    Frame frame = trimmed_frame;
    frame.pivot = {10, 32};
    EXPECT_EQ(to_world(frame, {.position = {100, 100}}, {6, 4}), Vec2(96, 72));
    frame.pivot = {20, 32};
    EXPECT_EQ(to_world(frame, {.position = {100, 100}}, {6, 4}), Vec2(86, 72));
    EXPECT_EQ(to_world(frame, {.position = {100, 100}}, {6, 4}, YAxis::up), Vec2(86, 128));
}

TEST(Grid, NumbersCellsDownColumnsIfAsked) {
    const Sheet sheet = grid(filled(30, 20), {.cell = {10, 10}, .order = GridOrder::columns});
    EXPECT_EQ(sheet.atlas().frames()[1].rect, (Rect{0, 10, 10, 10}));
    EXPECT_EQ(sheet.atlas().frames()[4].rect, (Rect{20, 0, 10, 10}));
}

TEST(Sheet, FacingsAndMachinesAreCheckedAndGoWithTheirClips) {
    Sheet sheet = row_of_frames(2);
    sheet.add_clip({.name = "right", .frames = {1}, .fps = 10});
    const auto add_set = [&](const FacingSet& set) { return [&sheet, set] { sheet.add_facing_set(set); }; };
    EXPECT_TRUE(refused(add_set({"go", {"left"}}), ErrorCode::unknown_name, {"'go'", "'left'"}));
    EXPECT_TRUE(refused(add_set({"right", {"right"}}), ErrorCode::invalid_argument, {"that of a clip"}));
    EXPECT_TRUE(refused(add_set({"go", {"right", "", "", ""}}), ErrorCode::invalid_argument, {"facing 1"}));
    EXPECT_TRUE(refused([&] { sheet.add_machine({"m", {{"a", "go"}}}); }, ErrorCode::unknown_name, {"'m'", "'go'"}));
    EXPECT_TRUE(refused([&] { sheet.add_machine({"m", {{"a", "right"}}, {{.to = "b"}}}); }, ErrorCode::unknown_name));
    EXPECT_TRUE(sheet.facing_sets().empty() && sheet.machines().empty());

    sheet.add_facing_set({"go", {"right", ""}});
    sheet.add_machine({"walker", {{"a", "go"}}});
    sheet.add_machine({"other", {{"a", "default"}}});
    sheet.remove_clip("right");
    EXPECT_TRUE(sheet.facing_sets().empty());
    ASSERT_EQ(sheet.machines().size(), 1U);
    EXPECT_EQ(sheet.machines().begin()->first, "other");
}

TEST(Geometry, RotationAgreesWithTheStandardLibraryAndInverts) {
    for (int i = -40; i <= 40; ++i) {
        const Transform transform{.scale = {2, 3}, .rotation = static_cast<float>(i) * 0.37F};
        const Vec2 world = to_world(trimmed_frame, transform, {21, 16});
        EXPECT_NEAR(world.x, 2 * std::cos(transform.rotation), 1e-6);
        EXPECT_NEAR(world.y, 2 * std::sin(transform.rotation), 1e-6);
        EXPECT_NEAR(to_frame(trimmed_frame, transform, world).x, 21, 1e-5);
    }
}

TEST(Geometry, BoxesOverlapByTheirTrueShape) {
    const auto square = [](Vec2 at, float turn) {
        return box_to_world({.pivot = {5, 5}}, {.position = at, .rotation = turn}, {0, 0, 10, 10});
    };
    const float eighth = std::numbers::pi_v<float> / 4;
    EXPECT_TRUE(square({0, 0}, 0).overlaps(square({9, 9}, 0)));
    EXPECT_FALSE(square({0, 0}, 0).overlaps(square({10, 0}, 0)));
    EXPECT_FALSE(square({0, 0}, 0).overlaps(square({9, 9}, eighth)));
    EXPECT_TRUE(square({0, 0}, 0).overlaps(square({11, 0}, eighth)));
}

} // namespace
} // namespace flipsheet::test
