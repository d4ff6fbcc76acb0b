#include "gl/gl_fixture.hpp"
#include "support/random.hpp"

#include <flipsheet/scene/crowd.hpp>

namespace flipsheet::test {
namespace {

class Masks : public GlTest {
protected:
    /// It is far larger than the target.
    SpriteId cover(SpriteId parent, const Attachment& how = {}, int layer = 0) {
        const SpriteId id = scene.spawn({.sheet = wide, .layer = layer});
        scene.attach(id, parent, how);
        return id;
    }
    SpriteId nothing(Vec2 position) { return scene.spawn({.sheet = clear, .position = position}); }

    Scene scene;
    SheetId wide = scene.add_sheet(grid(filled(300, 300, red), {.cell = {300, 300}}));
    SheetId clear = scene.add_sheet(Sheet(single(filled(1, 1, transparent))));
};

TEST_F(Masks, AMaskCutsItsSpriteAndMovesScalesAndFlipsWithIt) {
    const SpriteId id = scene.spawn({.sheet = wide, .position = {20, 20}});
    scene.set_mask(id, Bounds{{2, -3}, {10, 4}});
    EXPECT_EQ(painted(shot(scene)), (Rect{22, 17, 8, 7}));
    scene.set_position(id, {30, 20});
    EXPECT_EQ(painted(shot(scene)), (Rect{32, 17, 8, 7}));
    scene.set_scale(id, {2, 1});
    EXPECT_EQ(painted(shot(scene)), (Rect{34, 17, 16, 7}));
    scene.set_flip(id, true, false);
    EXPECT_EQ(painted(shot(scene)), (Rect{10, 17, 16, 7}));
    shot(scene);
    EXPECT_EQ(stats.bytes_uploaded, 0U);
    scene.set_mask(id, Bounds{});
    EXPECT_EQ(painted(shot(scene)), Rect{});
    scene.set_mask(id, std::nullopt);
    EXPECT_EQ(painted(shot(scene)), (Rect{0, 0, 64, 64}));
}

TEST_F(Masks, ItCutsDescendantsInAnyLayerAndAddsNoDrawCall) {
    const SpriteId list = nothing({10, 10});
    const SpriteId content = nothing({});
    scene.attach(content, list);
    const SpriteId row = cover(content);
    const SpriteId guest = cover(content, {.inherit = Inherit::none}, 2);
    shot(scene);
    const int calls = stats.draw_calls;
    scene.set_mask(list, Bounds{{0, 0}, {30, 20}});
    EXPECT_EQ(painted(shot(scene)), (Rect{10, 10, 30, 20}));
    EXPECT_EQ(stats.draw_calls, calls);
    scene.set_position(list, {12, 15});
    scene.set_local(content, {{0, -40}});
    EXPECT_EQ(painted(shot(scene)), (Rect{12, 15, 30, 20}));
    EXPECT_EQ(scene.pick({13, 16}), guest);
    EXPECT_FALSE(scene.pick({11, 16}));
    EXPECT_EQ(scene.pick_area({{0, 0}, {11, 60}}), std::vector<SpriteId>{});
    scene.detach(row);
    EXPECT_EQ(painted(shot(scene)), (Rect{0, 0, 64, 64}));
}

TEST_F(Masks, NestedMasksAtThreeAnglesLeaveWhatIsInAllOfThemAndPickingAgrees) {
    Dice dice(1);
    for (int round = 0; round < 12; ++round) {
        std::vector<std::tuple<double, Bounds>> masks;
        const SpriteId root = nothing({32, 32});
        SpriteId inner = root;
        double angle = 0;
        for (int depth = 0; depth < 6; ++depth) {
            const SpriteId parent = std::exchange(inner, nothing({}));
            const float turn = depth % 2 == 0 ? static_cast<float>(dice.below(600)) / 100 : 0;
            scene.attach(inner, parent, {.rotation = turn});
            const Bounds area{{-dice.between(9, 30), -dice.between(9, 30)}, {dice.between(9, 30), dice.between(9, 30)}};
            scene.set_mask(inner, area);
            masks.emplace_back(angle += turn, area);
        }
        const SpriteId paint = cover(inner);
        const Image image = shot(scene);
        for (int i = 0; i < 64 * 64; ++i) {
            const auto [x, y] = std::pair(i % 64 - 31.5, static_cast<int>(i / 64) - 31.5);
            double room = 99;
            for (const auto& [turn, area] : masks) {
                const double u = x * std::cos(turn) + y * std::sin(turn);
                const double v = y * std::cos(turn) - x * std::sin(turn);
                room = std::min({room, u - area.low.x, area.high.x - u, v - area.low.y, area.high.y - v});
            }
            if (std::abs(room) > 0.03) {
                ASSERT_EQ(image.pixels[i], room > 0 ? red : transparent) << round << ", " << i;
                ASSERT_EQ(scene.pick({x + 32, y + 32}), room > 0 ? paint : SpriteId{}) << round << ", " << i;
            }
        }
        scene.despawn(root);
    }
}

TEST_F(Masks, ItsEdgeStaysStraightWhereSpritesAreSnapped) {
    const SpriteId list = nothing({10.3F, 10.3F});
    scene.set_mask(list, Bounds{{0, 0}, {30.4F, 20.4F}});
    const SpriteId row = cover(list);
    for (const float scroll : {0.0F, 0.15F, 0.25F, 0.7F}) {
        scene.set_local(row, {{scroll, scroll}});
        EXPECT_EQ(painted(shot(scene, {.snap = true})), (Rect{10, 10, 30, 20})) << scroll;
    }
}

TEST_F(Masks, ItIsSavedAndCutsACrowdMembersDecorations) {
    Crowd crowd(scene);
    crowd.add_decoration({.sheet = wide, .offset = {5, 5}, .layer = 1});
    const SpriteId id = crowd.push({.sheet = clear, .position = {8, 8}});
    scene.set_mask(id, Bounds{{0, 0}, {4, 6}});
    const std::vector<std::byte> saved = scene.snapshot();
    scene.set_mask(id, std::nullopt);
    shot(scene);
    scene.restore(saved);
    EXPECT_EQ(scene.mask(id), (Bounds{{0, 0}, {4, 6}}));
    EXPECT_EQ(painted(shot(scene)), (Rect{8, 8, 4, 6}));
}

TEST_F(Masks, OfALargeShapeOnlyWhatItLeavesIsDrawn) {
    const SpriteId id = scene.spawn({.sheet = scene.add_sheet(Sheet(single(filled(1, 1, red))))});
    scene.set_panel(id, Panel{.size = Vec2{64, 64}, .center = Fill::tile});
    scene.set_mask(id, Bounds{{20, 20}, {24, 24}});
    EXPECT_EQ(painted(shot(scene)), (Rect{20, 20, 4, 4}));
    EXPECT_LT(stats.sprites, 200U);
    scene.set_mask(id, Bounds{{40, 2}, {60, 24}});
    EXPECT_TRUE(alike(crop(shot(scene), {40, 2, 20, 22}), filled(20, 22, red)));
}

} // namespace
} // namespace flipsheet::test
