#include "scene/scene_fixture.hpp"
#include "support/random.hpp"

#include <numbers>

namespace flipsheet::test {
namespace {

using Queries = SceneTest;

TEST_F(Queries, AnAreaOrACircleFindsWhatOverlapsIt) {
    const SpriteId upright = scene.spawn({.sheet = hero, .position = {4, 4}});
    const SpriteId diamond =
        scene.spawn({.sheet = hero, .position = {100, 0}, .rotation = std::numbers::pi_v<float> / 4, .layer = 1});
    scene.spawn({.sheet = hero, .position = {4, 4}, .visible = false});
    Ids found{diamond};
    const auto area = [&](Bounds bounds, Query query = {}) { return scene.query_area(bounds, found, query), found; };
    const auto circle = [&](Vec2 centre, float radius) { return scene.query_circle(centre, radius, found), found; };
    EXPECT_EQ(area({{9, 9}, {7, 7}}), Ids{upright});
    EXPECT_EQ(area({{8, 0}, {9, 9}}), Ids{});
    EXPECT_EQ(area({{1, 1}, {1, 1}}), Ids{upright});
    EXPECT_EQ(area({{103, 3}, {109, 9}}), Ids{}); // Its edge crosses the diagonal at 2.83.
    EXPECT_EQ(area({{102.5F, 2.5F}, {109, 9}}), Ids{diamond});
    EXPECT_EQ(area({{-1e30F, -1e30F}, {1e30F, 1e30F}}), (Ids{upright, diamond}));
    EXPECT_EQ(area({{0, 0}, {999, 9}}, {.layers = {1, 5}}), Ids{diamond});
    EXPECT_EQ(area({{not_a_number, 0}, {9, 9}}), Ids{});
    EXPECT_EQ(circle({11, 12}, 5), Ids{});
    EXPECT_EQ(circle({11, 12}, 5.1F), Ids{upright});
    EXPECT_EQ(circle({108, 0}, 2.3F), Ids{}); // Its corner is at 5.66.
    EXPECT_EQ(circle({108, 0}, 2.4F), Ids{diamond});
    EXPECT_EQ(circle({4, 4}, not_a_number), Ids{});
    EXPECT_EQ(scene.pick({100, 0}, 1, {.last = 0}), SpriteId{});
    EXPECT_EQ(scene.pick_area({{0, 0}, {999, 9}}, {1, 1}), Ids{diamond});
    EXPECT_EQ(scene.debug_lines({.boxes = false, .sockets = false, .layers = {1, 1}}).size(), 6U);
}

TEST_F(Queries, ANamedBoxIsTestedWhereverItLiesAndOnlyOnFramesThatHaveIt) {
    Sheet art = hero_art();
    art.set_box("spear", 0, {50, 3, 10, 2});
    const SpriteId sprite = scene.spawn({.clip = scene.clip(scene.add_sheet(art), "idle"), .flip_x = true});
    const Query spear{.box = scene.name_id("spear")};
    Ids found;
    scene.query_circle({-50, 0}, 1, found, spear);
    EXPECT_EQ(found, Ids{sprite});
    scene.query_circle({0, 0}, 9, found, spear);
    EXPECT_EQ(found, Ids{});
    scene.update(100ms);
    scene.query_circle({-50, 0}, 1, found, spear);
    EXPECT_EQ(found, Ids{});
}

// So many searches in a row build the index, and the changes between them leave parts of it out of date.
TEST_F(Queries, TheIndexNeverChangesAResult) {
    Dice dice(5);
    const auto anywhere = [&] {
        return Vec2(dice.below(2000) + (dice.one_in(50) ? 900'000 : -1000), dice.below(1000));
    };
    const auto spawn = [&] {
        const float scale = dice.one_in(40) ? static_cast<float>(1 << dice.below(9)) : 1;
        return scene.spawn(
            {.clip = dice.one_in(2) ? run : ClipId{}, .sheet = hero, .position = anywhere(), .scale = {scale, -scale}});
    };
    Ids ids(5000);
    std::ranges::generate(ids, spawn);
    scene.set_position(ids[7], {not_a_number, 0});
    for (int round = 0; round < 8; ++round) {
        std::vector<std::pair<SpriteId, Bounds>> all;
        for (const SpriteId id : ids) {
            all.emplace_back(id, scene.visible(id) ? scene.bounds(id)->bounds() : Bounds{{9e9F, 0}, {9e9F, 0}});
        }
        std::ranges::sort(all, {}, [](const auto& each) { return each.first; });
        for (int search = 0; search < 40; ++search) {
            const Vec2 low = anywhere();
            const Vec2 high = low + Vec2(dice.between(1, 80), dice.between(1, 80));
            Ids expected;
            for (const auto& [id, own] : all) {
                expected.insert(
                    expected.end(),
                    own.low.x < high.x && low.x < own.high.x && own.low.y < high.y && low.y < own.high.y ? 1 : 0, id);
            }
            Ids found = scene.pick_area({low, high});
            std::ranges::sort(found);
            ASSERT_EQ(found, expected) << round;
            scene.query_area({low, high}, found);
            ASSERT_EQ(found, expected) << round;
        }
        scene.set_position(dice.of(ids), anywhere());
        scene.set_visible(dice.of(ids), false);
        for (int i = 0; i < round * 50; ++i) {
            SpriteId& id = ids[dice.below(ids.size())];
            scene.despawn(id);
            id = spawn();
        }
        scene.update(70ms);
    }
}

} // namespace
} // namespace flipsheet::test
