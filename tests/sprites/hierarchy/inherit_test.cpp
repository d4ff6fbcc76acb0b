#include "scene/scene_fixture.hpp"

#include <numbers>

namespace flipsheet::test {
namespace {

class Inheriting : public SceneTest {
protected:
    static constexpr float quarter = std::numbers::pi_v<float> / 2;
    // Its frames are 8 px, with the pivot at the centre and a hand at (7, 2).
    SpriteId owner = scene.spawn({.clip = idle, .position = {100, 50}, .scale = {2, 2}, .flip_x = true, .layer = 3});
    SpriteId child = scene.spawn({.sheet = fire, .position = {1, 1}, .layer = -1});
};

TEST_F(Inheriting, AShadowStaysFlatOnTheGroundInItsOwnLayer) {
    scene.attach(child, owner, {.offset = {1, 4}, .inherit = Inherit::position});
    scene.set_rotation(owner, 1);
    scene.set_height(owner, 20);
    scene.set_visible(owner, false);
    scene.set_layer(owner, 4);
    EXPECT_EQ(scene.transform(child), (Transform{{101, 54}}));
    EXPECT_EQ(std::tuple(scene.layer(child), scene.height(child), scene.visible(child)), std::tuple(-1, 0.0F, true));
    scene.set_many(Ids{child}, {.scales = std::array{Vec2{3, 1}}});
    scene.set_layer(child, -2);
    scene.set_position(child, {});
    EXPECT_EQ(scene.transform(child), (Transform{{101, 54}, {3, 1}}));
    EXPECT_EQ(scene.layer(child), -2);
}

TEST_F(Inheriting, ASwordAimsFreelyFromTheHandAndSortsWithItsOwner) {
    scene.configure_layer(3, {.order = Order::y});
    const SpriteId behind = scene.spawn({.clip = idle, .position = {100, 49}, .layer = 3});
    scene.attach(child, owner, {.socket = "hand", .inherit = Inherit::usual & ~(Inherit::rotation | Inherit::flip)});
    scene.set_rotation(child, 0.5F);
    EXPECT_EQ(scene.transform(child), (Transform{{94, 46}, {2, 2}, 0.5F}));
    EXPECT_EQ(stacking(scene), (Ids{behind, owner, child}));
}

TEST_F(Inheriting, ALocalTransformGoesOnTopAndTurnsTheOtherWayInAMirror) {
    scene.set_rotation(owner, quarter);
    scene.attach(child, owner, {.offset = {3, 0}, .scale = {1.5F, 1}, .rotation = 0.25F, .flip_x = true});
    const Transform actual = scene.transform(child);
    EXPECT_NEAR(actual.position.x, 100, 1e-4);
    EXPECT_EQ(actual, (Transform{{actual.position.x, 44}, {3, 2}, quarter - 0.25F}));
    EXPECT_EQ(stacking(scene).size(), 2U);
    scene.set_local(child, {});
    EXPECT_EQ(stacking(scene).size(), 2U);
    EXPECT_EQ(scene.transform(child), scene.transform(owner));
}

TEST_F(Inheriting, ArmourFadesAndFlashesWithItsWearerAndGetsItsOwnBack) {
    scene.set_tint(child, {100, 200, 255, 255});
    scene.attach(child, owner, {.inherit = Inherit::usual | Inherit::opacity | Inherit::flash});
    scene.set_tint(owner, {0, 0, 0, 51});
    scene.set_flash(owner, {255, 0, 0, 90});
    scene.set_flash(child, {0, 255, 0, 80});
    scene.set_outline(child, white);
    scene.set_palette_row(child, 1);
    EXPECT_EQ(scene.tint(child), (Color{100, 200, 255, 51}));
    EXPECT_EQ(scene.effects(child), (Effects{{255, 0, 0, 90}, white, 1}));
    scene.attach(child, owner, {.inherit = Inherit::all});
    scene.set_many(Ids{child}, {.tints = std::array{Color{9, 9, 9, 100}}});
    EXPECT_EQ(scene.tint(child), (Color{0, 0, 0, 20}));
    scene.restore(scene.snapshot());
    scene.detach(child);
    EXPECT_EQ(scene.tint(child), (Color{9, 9, 9, 100}));
    EXPECT_EQ(scene.effects(child), (Effects{{0, 255, 0, 80}, white, 1}));
}

TEST_F(Inheriting, AHitStopReachesOnlyThoseThatInheritIt) {
    const SpriteId other = scene.spawn({.clip = burn});
    scene.play(child, burn);
    scene.attach(child, owner, {.inherit = Inherit::all});
    scene.attach(other, owner, {.inherit = Inherit::usual & ~Inherit::hit_stop});
    scene.hit_stop(owner, 40ms);
    scene.update(10ms);
    EXPECT_EQ(std::pair(scene.hit_stop_left(child), scene.hit_stop_left(other)), std::pair(Time(30ms), Time{}));
    scene.update(50ms);
    EXPECT_EQ(scene.playhead(child)->position, 20ms);
    EXPECT_EQ(scene.playhead(other)->position, 60ms);
}

TEST_F(Inheriting, AChildInAnotherLayerIsOrderedThereWithItsOwnChildren) {
    scene.configure_layer(-1, {.order = Order::y});
    const SpriteId below = scene.spawn({.sheet = hero});
    const SpriteId nearer = scene.spawn({.sheet = fire, .position = {0, 55}, .layer = -1});
    scene.attach(child, owner, {.inherit = Inherit::position});
    scene.attach(below, child, {.offset = {0, 30}, .order = -1});
    EXPECT_EQ(stacking(scene), (Ids{below, child, nearer, owner}));
    scene.set_layer(owner, -1);
    scene.set_position(owner, {0, 60});
    EXPECT_EQ(stacking(scene), (Ids{nearer, owner, below, child}));
}

TEST_F(Inheriting, AHeightLiftsThePictureButNotThePointThatIsSortedBy) {
    scene.configure_layer(3, {.order = Order::y});
    const SpriteId behind = scene.spawn({.clip = idle, .position = {100, -450}, .layer = 3});
    scene.attach(child, owner);
    scene.set_height(owner, 500);
    EXPECT_EQ(scene.pick_area({{99, -451}, {101, -449}}), (Ids{behind, owner, child}));
    EXPECT_EQ(scene.position(owner), Vec2(100, 50));
    EXPECT_EQ(scene.socket(owner, "hand"), Vec2(94, -454));
    scene.set_height(child, 100);
    Ids found;
    scene.query_circle({100, -550}, 1, found);
    EXPECT_EQ(found, Ids{child});
    EXPECT_EQ(scene.pick({100, 50}), SpriteId{});
}

TEST_F(Inheriting, ASpritesOwnPivotMovesItsPictureBoxesAndChildren) {
    scene.attach(child, owner, {.socket = "hand"});
    scene.set_pivot(owner, Vec2{0, 10});
    EXPECT_EQ(scene.bounds(owner)->bounds(), (Bounds{{84, -110}, {100, -94}}));
    EXPECT_EQ(scene.position(child), Vec2(86, -106));
    EXPECT_EQ(scene.pick({99, -95}), owner);
    scene.set_pivot(owner, std::nullopt);
    EXPECT_EQ(scene.position(child), Vec2(94, 46));
}

} // namespace
} // namespace flipsheet::test
