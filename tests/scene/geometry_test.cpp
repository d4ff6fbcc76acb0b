#include "scene/scene_fixture.hpp"

#include <flipsheet/math/camera.hpp>

#include <numbers>

namespace flipsheet::test {
namespace {

using Placing = SceneTest;
using Stacking = SceneTest;

testing::AssertionResult close_to(Vec2 actual, Vec2 expected) {
    if (std::abs(actual.x - expected.x) + std::abs(actual.y - expected.y) < 1e-3F) {
        return testing::AssertionSuccess();
    }
    return testing::AssertionFailure() << actual.x << ", " << actual.y;
}

TEST_F(Placing, BulkSettersSkipStaleHandlesWithinARun) {
    Ids ids;
    std::vector<glm::vec2> positions;
    for (int i = 0; i < 1000; ++i) {
        ids.push_back(scene.spawn({.sheet = i == 600 ? fire : hero}));
        positions.emplace_back(i, -i);
    }
    scene.despawn(ids[300]);
    const SpriteId heir = scene.spawn({.sheet = hero, .position = {7, 7}});
    std::swap(ids[800], ids[801]);
    scene.set_positions(ids, positions);
    for (std::size_t i = 0; i < ids.size(); ++i) {
        ASSERT_EQ(scene.position(ids[i]), i == 300 ? Vec2{} : Vec2(positions[i]));
    }
    EXPECT_EQ(scene.position(heir), Vec2(7, 7));

    scene.set_many(
        ids, {.scales = std::array{Vec2{2, 3}}, .rotations = std::array{0.5F}, .tints = std::array{Color{1, 2, 3}}});
    scene.set_size(ids[1], {16, 4});
    EXPECT_EQ(scene.transform(ids[0]), (Transform{{}, {2, 3}, 0.5F}));
    EXPECT_EQ(scene.tint(ids[0]), (Color{1, 2, 3}));
    EXPECT_EQ(scene.transform(ids[1]), (Transform{{1, -1}, {2, 0.5F}}));
}

TEST_F(Placing, BoxesAndSocketsFollowFlipScaleAndRotation) {
    const SpriteId sprite = scene.spawn({.clip = idle, .position = {100, 50}, .scale = {2, 2}, .flip_x = true});
    EXPECT_EQ(scene.socket(sprite, "hand"), Vec2(94, 46));
    EXPECT_EQ(scene.box(sprite, "fist")->bounds(), (Bounds{{92, 42}, {100, 46}}));
    EXPECT_EQ(scene.bounds(sprite)->bounds(), (Bounds{{92, 42}, {108, 58}}));
    EXPECT_EQ(scene.debug_lines().size(), 4U + 4 + 2 + 2);
    EXPECT_EQ(scene.debug_lines({.bounds = false})[0].from, Vec2(100, 42));
    scene.set_rotation(sprite, std::numbers::pi_v<float> / 2);
    EXPECT_TRUE(close_to(*scene.socket(sprite, "hand"), {104, 44}));
    scene.update(100ms);
    EXPECT_FALSE(scene.box(sprite, "fist"));
}

TEST_F(Placing, AnAttachedSpriteFollowsTheSocketAndGoesWithItsOwner) {
    const SpriteId owner = scene.spawn({.clip = idle, .position = {100, 50}, .layer = 2});
    const SpriteId torch = scene.spawn({.clip = burn});
    const SpriteId spark = scene.spawn({.sheet = fire});
    EXPECT_TRUE(scene.attach(spark, torch, {.offset = {0, -5}}));
    EXPECT_TRUE(scene.attach(torch, owner, {.socket = "hand"}));
    EXPECT_FALSE(scene.attach(owner, spark));
    EXPECT_EQ(scene.position(spark), Vec2(103, 43));
    EXPECT_EQ(scene.layer(spark), 2);
    scene.update(100ms);
    scene.set_flip(owner, true);
    scene.set_positions(std::array{owner, torch}, std::array{Vec2{10, 10}, Vec2{}});
    EXPECT_EQ(scene.position(torch), Vec2(8, 6));
    EXPECT_EQ(scene.frame(torch), 1);
    scene.update(100ms);
    EXPECT_FALSE(scene.visible(spark));
    scene.despawn(owner);
    EXPECT_EQ(scene.size(), 0U);
}

TEST_F(Placing, LayersOfOneCharacterShareItsClock) {
    scene.add_clip(fire, {.name = "cape_run", .frames = {3, 2, 1, 0}, .durations = {7ms}});
    const SpriteId body = scene.spawn({.clip = run});
    const SpriteId cape = scene.spawn({.clip = burn});
    scene.attach(cape, body, {.share_clock = true, .clip_prefix = "cape_"});
    EXPECT_FALSE(scene.play(cape, burn));
    scene.update(250ms);
    EXPECT_EQ(scene.frame(cape), 1);
    scene.play(body, idle, {.offset = 200ms});
    EXPECT_EQ(scene.frame(cape), 2);
}

TEST_F(Stacking, IsByLayerThenSheetThenJoining) {
    const SpriteId top = scene.spawn({.sheet = hero, .layer = 1});
    const SpriteId flame = scene.spawn({.sheet = fire});
    const SpriteId gone = scene.spawn({.sheet = hero});
    const SpriteId early = scene.spawn({.sheet = hero});
    scene.despawn(gone);
    const SpriteId late = scene.spawn({.sheet = hero});
    EXPECT_EQ(stacking(scene), (Ids{early, late, flame, top}));
    scene.play(early, burn);
    EXPECT_EQ(stacking(scene), (Ids{late, flame, early, top}));
}

TEST_F(Stacking, ByYIsExactAcrossSheetsWithBiasTiesAndFollowers) {
    scene.configure_layer(0, {.order = Order::y});
    const SpriteId tree = scene.spawn({.sheet = fire, .position = {0, 10}});
    const SpriteId tie = scene.spawn({.sheet = hero, .position = {0, 10}});
    const SpriteId behind = scene.spawn({.sheet = hero, .position = {0, -3}});
    const SpriteId biased = scene.spawn({.sheet = fire, .position = {0, 30}, .depth = -25});
    const SpriteId crown = scene.spawn({.sheet = hero});
    const SpriteId shadow = scene.spawn({.sheet = hero});
    scene.attach(crown, tree, {.offset = {0, -50}});
    scene.attach(shadow, tie, {.offset = {0, 50}, .order = -1});
    EXPECT_EQ(stacking(scene), (Ids{behind, biased, tree, crown, shadow, tie}));
    scene.configure_layer(0, {.order = Order::depth});
    EXPECT_EQ(stacking(scene), (Ids{biased, tree, crown, shadow, tie, behind}));
}

TEST_F(Stacking, ManySpritesAgreeWithAStableSort) {
    Dice dice(1);
    scene.configure_layer(0, {.order = Order::y});
    Ids expected;
    for (int i = 0; i < 5000; ++i) {
        expected.push_back(
            scene.spawn({.sheet = dice.one_in(2) ? hero : fire, .position = {0, dice.between(-900, 900) / 7.0}}));
        if (dice.one_in(3)) {
            const auto gone = expected.begin() + dice.below(std::ssize(expected));
            scene.despawn(*gone);
            expected.erase(gone);
        }
    }
    std::ranges::stable_sort(expected, {}, [&](SpriteId id) { return scene.position(id).y; });
    EXPECT_EQ(stacking(scene), expected);
}

TEST_F(Placing, PickingIsTrueToAlphaAndOrder) {
    Image ring = filled(8, 8);
    ring.at(1, 1) = transparent;
    ring.at(2, 1) = {255, 255, 255, 100};
    const SpriteId below = scene.spawn({.sheet = hero, .position = {5004, 4}});
    const SpriteId above = scene.spawn({.sheet = scene.add_sheet(grid(ring, {.cell = {8, 8}})), .position = {5004, 4}});
    EXPECT_EQ(scene.pick({5000.5F, 0.5F}), above);
    EXPECT_EQ(scene.pick({5001.5F, 1.5F}), below);
    EXPECT_EQ(scene.pick({5002.5F, 1.5F}), above);
    EXPECT_EQ(scene.pick({5002.5F, 1.5F}, 128), below);
    EXPECT_FALSE(scene.pick({5008.5F, 1.5F}));
    scene.set_flip(above, true);
    EXPECT_EQ(scene.pick({5006.5F, 1.5F}), below);
    scene.set_visible(above, false);
    EXPECT_EQ(scene.pick_area({{5020, 20}, {5007, 7}}), Ids{below});
    EXPECT_EQ(scene.pick_area({{5008, 8}, {5020, 20}}), Ids{});
}

TEST(YUp, ArtStandsUprightAndLowerIsNearer) {
    Scene scene({.y_axis = YAxis::up});
    const SheetId hero = scene.add_sheet(hero_art());
    scene.configure_layer(0, {.order = Order::y});
    const SpriteId low = scene.spawn({.sheet = hero});
    const SpriteId high = scene.spawn({.sheet = hero, .position = {0, 1}});
    EXPECT_EQ(scene.socket(low, "hand"), Vec2(3, 2));
    EXPECT_EQ(stacking(scene), (Ids{high, low}));
}

TEST(Vec2, AddsSubtractsAndNegates) {
    Vec2 point{1, 2};
    point += glm::vec2(3, 5);
    point -= {1, 1};
    EXPECT_EQ(-point, Vec2(-3, -6));
}

TEST(Camera, MapsBetweenWorldScreenAndClipSpace) {
    Camera camera{.viewport = {200, 100}, .center = {10, 20}, .zoom = 2, .rotation = std::numbers::pi_v<float> / 2};
    EXPECT_TRUE(close_to(camera.to_screen({10, 25}), {110, 50}));
    EXPECT_TRUE(close_to(camera.to_world({100, 30}), {20, 20}));
    const glm::vec4 clip = glm::mat4(camera.matrix()) * glm::vec4(20, 25, 0, 1);
    EXPECT_TRUE(close_to({clip.x, clip.y}, {0.1F, 0.4F}));
    camera.zoom_at({100, 30}, 3);
    EXPECT_TRUE(close_to(camera.to_world({100, 30}), {20, 20}));

    camera = {.viewport = {201, 100}, .center = {0.3F, 0}, .zoom = 3.7F, .whole_pixels = true, .y_axis = YAxis::up};
    EXPECT_EQ(camera.to_screen({1, 1}), Vec2(103, 47));
}

} // namespace
} // namespace flipsheet::test
