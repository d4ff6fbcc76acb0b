#include "gl/gl_fixture.hpp"

#include <flipsheet/scene/tween.hpp>

#include <numbers>

namespace flipsheet::test {
namespace {

using namespace std::chrono_literals;

class Ribbons : public GlTest {
protected:
    static constexpr Time tick = Time(1s) / 60;

    SpriteId trail_at(Vec2 position, const Trail& trail) {
        const SpriteId id = scene.spawn({.sheet = solid, .position = position});
        scene.set_trail(id, trail);
        return id;
    }
    Image shot_of(const Mesh& mesh, Vec2 position = {}) {
        const SpriteId id = scene.spawn({.sheet = solid, .position = position, .tint = {255, 255, 255, 128}});
        scene.set_mesh(id, mesh);
        Image image = shot(scene);
        scene.despawn(id);
        return image;
    }
    /// Expects each pixel whose centre is more than a little way inside to be covered once, and none outside.
    static void expect_shape(const Image& image, auto depth_inside) {
        for (int i = 0; i < image.width * image.height; ++i) {
            const int row = i / image.width;
            const float depth = depth_inside(Vec2{i % image.width + 0.5, row + 0.5});
            if (std::abs(depth) > 0.15F) {
                ASSERT_NEAR(image.pixels[i].a, depth > 0 ? 128 : 0, 1) << i % image.width << ", " << row;
            }
        }
    }

    Scene scene;
    SheetId solid = scene.add_sheet(solid_sheet());
};

TEST_F(Ribbons, ALineKeepsItsWidthRoundCornersAndCoversNoPixelTwice) {
    const std::vector<Vec2> square{{10, 10}, {40, 10}, {40, 10}, {40, 40}, {10, 40}};
    const auto depth = [](Vec2 at) { return 3 - std::abs(std::max(std::abs(at.x - 25), std::abs(at.y - 25)) - 15); };
    expect_shape(shot_of(line_mesh(square, 6, true)), depth);
    EXPECT_EQ(painted(shot_of(line_mesh(square, 6))), (Rect{10, 7, 33, 36}));
    // A hairpin has no spike.
    EXPECT_EQ(painted(shot_of(line_mesh(std::vector<Vec2>{{10, 10}, {40, 10}, {10, 10}}, 4))), (Rect{10, 8, 30, 4}));
    EXPECT_EQ(line_mesh({}, 4, true), Mesh{});
    EXPECT_EQ(line_mesh(std::vector<Vec2>{{3, 3}, {3, 3}}, 4), Mesh{});
}

TEST_F(Ribbons, ACircleIsARingOfAnyWidthOrADisc) {
    const auto radius = [](Vec2 at) { return std::hypot(at.x - 32, at.y - 32); };
    expect_shape(shot_of(circle_mesh({20, 20}, 7), {32, 32}),
                 [&](Vec2 at) { return 3.5F - std::abs(radius(at) - 20); });
    expect_shape(shot_of(circle_mesh({25, 25}), {32, 32}), [&](Vec2 at) { return 25 - radius(at); });
    expect_shape(shot_of(circle_mesh({5, 5}, 30), {32, 32}), [&](Vec2 at) { return 20 - radius(at); });
    EXPECT_EQ(painted(shot_of(circle_mesh({24, 12}, 2), {32, 32})), (Rect{7, 19, 50, 26}));
}

TEST_F(Ribbons, ATrailCoversWhereItsSpriteWasWithinItsLifeAndThenShrinksAway) {
    const SpriteId id = trail_at({2, 20}, {.life = 500ms, .widths = {4}, .colors = {red, green, blue}});
    EXPECT_EQ(painted(shot(scene)), Rect{});
    scene.tween(id, {.position = Vec2{62, 20}, .duration = 1s});
    scene.update(200ms);
    EXPECT_EQ(painted(shot(scene)), (Rect{2, 18, 12, 4}));
    scene.update(700ms);
    const Image image = shot(scene);
    EXPECT_EQ(painted(image), (Rect{26, 18, 30, 4}));
    EXPECT_TRUE(alike(image.pixels[20 * 64 + 48], {128, 128, 0}, 3));
    EXPECT_TRUE(alike(image.pixels[20 * 64 + 33], {0, 128, 128}, 3));
    EXPECT_FALSE(scene.pick({40, 20}));
    scene.update(400ms);
    EXPECT_EQ(painted(shot(scene)), (Rect{50, 18, 12, 4}));
    scene.update(300ms);
    EXPECT_EQ(painted(shot(scene)), Rect{});
}

TEST_F(Ribbons, ATrailStaysInViewWhenItsSpriteHasLeftAndATeleportLeavesAGap) {
    const SpriteId missile = scene.spawn({.sheet = solid, .position = {10, 20}, .tint = transparent});
    const SpriteId id = trail_at({}, {.life = 2s, .widths = {2}});
    scene.attach(id, missile, {.inherit = Inherit::position});
    scene.update(tick);
    scene.set_position(missile, {20, 20});
    scene.update(tick);
    scene.teleport(missile, {40, 20});
    EXPECT_EQ(painted(shot(scene)), (Rect{10, 19, 10, 2}));
    scene.update(tick);
    scene.set_position(missile, {5000, 20});
    scene.update(tick);
    const Image image = shot(scene);
    EXPECT_EQ(painted(crop(image, {0, 0, 30, 64})), (Rect{10, 19, 10, 2}));
    EXPECT_EQ(painted(crop(image, {30, 0, 34, 64})), (Rect{10, 19, 24, 2}));
}

TEST_F(Ribbons, ABladeSweepsAnArcHoweverUpdatesAreSplitAndAfterARestore) {
    const SpriteId arm = scene.spawn({.sheet = solid, .position = {10, 10}, .tint = transparent});
    const SpriteId blade = trail_at({}, {.life = 1s, .widths = {20}, .across = {1, 0}});
    scene.attach(blade, arm, {.offset = {30, 0}, .inherit = Inherit::position | Inherit::rotation});
    scene.set_tint(blade, {255, 255, 255, 128});
    scene.tween(arm, {.rotation = std::numbers::pi_v<float> / 2, .duration = 500ms});
    scene.update(105ms);
    const std::vector<std::byte> saved = scene.snapshot();
    scene.update(395ms);
    const std::uint64_t whole = scene.checksum();
    const auto depth = [](Vec2 at) {
        return std::min({10 - std::abs(std::hypot(at.x - 10, at.y - 10) - 30), at.x - 10, at.y - 10});
    };
    expect_shape(shot(scene), depth);
    scene.restore(saved);
    for (int step = 0; step < 79; ++step) {
        scene.update(5ms);
        shot(scene);
    }
    EXPECT_EQ(scene.checksum(), whole);
    expect_shape(shot(scene), depth);
    EXPECT_EQ(scene.trail(blade), (Trail{.life = 1s, .widths = {20}, .across = {1, 0}}));
    scene.set_trail(blade, {});
    EXPECT_EQ(painted(shot(scene)).width, 1);
}

TEST_F(Ribbons, ATrailEndsAtItsSpriteBetweenTwoSteps) {
    const SpriteId id = trail_at({4, 20}, {.life = 1s, .widths = {2}});
    shot(scene, {.interpolation = 0.5});
    for (const float x : {4.0F, 20.0F, 36.0F}) {
        scene.set_position(id, {x, 20});
        scene.update(2 * tick);
    }
    EXPECT_EQ(painted(shot(scene, {.interpolation = 0.25})), (Rect{4, 19, 20, 2}));
    EXPECT_EQ(painted(shot(scene)), (Rect{4, 19, 32, 2}));
}

TEST_F(Ribbons, ATrailThatIsOutOfRangeIsRefusedWithItsCause) {
    std::vector<std::string> told;
    scene = Scene({.on_misuse = [&](std::string_view message) { told.emplace_back(message); }});
    solid = scene.add_sheet(solid_sheet());
    for (const Trail& bad : {Trail{.life = 61s}, Trail{.widths = {}}, Trail{.widths = {-1}}}) {
        EXPECT_FALSE(scene.trail(trail_at({}, bad)));
    }
    ASSERT_EQ(told.size(), 3U);
    EXPECT_NE(told[0].find("60 seconds"), std::string::npos);
}

} // namespace
} // namespace flipsheet::test
