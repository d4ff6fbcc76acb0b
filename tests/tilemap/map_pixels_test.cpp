#include "tilemap/small_maps.hpp"

#include <flipsheet/math/camera.hpp>

namespace flipsheet::test {
namespace {

using namespace std::chrono_literals;

class MapPixels : public GlTest {
protected:
    /// Whether the top left of the view shows these rows. `corner` is where that is in the world.
    testing::AssertionResult shows(const std::vector<std::string>& rows, Vec2 corner = {}) {
        const Image expected = picture(rows);
        const Image drawn = seen({.center = corner + Vec2{32, y_axis == YAxis::up ? -32 : 32}});
        return alike(crop(drawn, {0, 0, expected.width, expected.height}), expected);
    }

    Image seen(Camera camera) {
        camera.viewport = target->size();
        camera.y_axis = y_axis;
        target->clear();
        stats = renderer->draw(scene.sprites(), camera);
        return target->read();
    }

    YAxis y_axis = YAxis::down;
    Scene scene;
};

TEST_F(MapPixels, AMapsParallaxMovesNothingElseInItsLayer) {
    TileMap sky = small_map({{"sky", {"2"}}});
    sky.layers[0].parallax = {0.5, 1};
    const MapView ground(scene, small_map({{"ground", {".................0"}}}));
    const MapView far(scene, sky);
    const SpriteId bird = scene.spawn({.sheet = ground.sheet(), .frame = 1, .position = {33, 1}, .layer = -1000});
    const Camera camera{.viewport = target->size(), .center = {60, 32}};
    for (int restored = 0; restored < 2; ++restored) {
        EXPECT_TRUE(shows({"..BBGGRR."}, {28, 0})); // The camera has moved by 60, and the sky with it by 30.
        EXPECT_EQ(scene.pick_on_screen(camera, {2.5, 1}), far.sprites("sky").at(0));
        EXPECT_EQ(scene.pick_on_screen(camera, {4.5, 1}), bird);
        scene.restore(scene.snapshot());
    }
}

TEST_F(MapPixels, ALayerHasItsOwnBlend) {
    TileMap map = small_map({{"ground", {"00"}}, {"glow", {"1"}}, {"top", {".1"}}});
    map.layers[1].blend = MapBlend::additive;
    const MapView view(scene, map);
    EXPECT_TRUE(shows({"YYGG."}));
    EXPECT_EQ(scene.layer_settings(view.scene_layer("glow").value()), Layer{});
}

TEST_F(MapPixels, ARepeatedPixelFillsAnyViewOrItsOwnArea) {
    TileMap map{.sheet = grid(filled(1, 1, red), {.cell = {1, 1}}),
                .layers = {{.image = MapImage{.repeat_x = true, .repeat_y = true}}}};
    MapView view(scene, map);
    EXPECT_TRUE(alike(seen({.zoom = 0.01F}), filled(64, 64, red)));
    map.layers[0].image->within = {{1, 0}, {4, 1}};
    view.replace(map);
    EXPECT_TRUE(shows({".RRR.", "....."}));
}

TEST_F(MapPixels, ARepeatedImageIsCutOffAtItsArea) {
    TileMap map = small_map({{"paper", {}}});
    map.layers[0].image = {.frame = 3, .repeat_x = true, .repeat_y = true, .within = Bounds{{1, 1}, {5, 3}}};
    const MapView view(scene, map);
    EXPECT_TRUE(shows({"......", ".YBYB.", ".GRGR.", "......"}));
}

TEST_F(MapPixels, DiamondsJoinWithoutSeamsUnderAnyFilter) {
    Image diamond = filled(16, 8, transparent);
    for (int i = 0; i < 16 * 8; ++i) {
        diamond.pixels[i] = std::abs(i % 16 * 2 - 15) + 2 * std::abs(i / 16 * 2 - 7) < 16 ? green : transparent;
    }
    TileMap map{.sheet = grid(diamond, {.cell = {16, 8}}),
                .grid = {.cell = {16, 8}, .orientation = MapOrientation::isometric},
                .layers = {{.name = "ground"}}};
    for (int i = 0; i < 40 * 40; ++i) {
        map.layers[0].tiles.set({i % 40, i / 40}, Tile(0));
    }
    for (const Filter filter : {Filter::linear, Filter::smooth, Filter::mipmap}) {
        scene = Scene();
        map.sheet.set_sampling({.filter = filter});
        const Vec2 middle = MapView(scene, map).cell_center("ground", {20, 20});
        for (const float zoom : {0.7F, 2.F, 3.3F}) {
            EXPECT_TRUE(alike(seen({.center = middle + Vec2{0.03, 0.03}, .zoom = zoom}), filled(64, 64, green), 2))
                << zoom;
        }
    }
}

TEST_F(MapPixels, LayersAndFlipsAreDrawnInOneCallWhicheverWayYGrows) {
    for (const YAxis axis : {YAxis::down, YAxis::up}) {
        scene = Scene({.y_axis = y_axis = axis});
        MapView view(scene, small_map({{"ground", {"3000", "1111"}}, {"top", {"", "...4"}}}));
        view.set_tile("ground", {1, 0}, Tile(3, {.x = true}));
        view.set_tile("ground", {2, 0}, Tile(3, {.x = true, .diagonal = true}));
        view.set_tile("top", {0, 1}, Tile(4, {.diagonal = true}));
        EXPECT_TRUE(shows({"RGGRBRYY.", "BYYBYGYY.", "YYYYGGYY.", "YYYYGGYY.", "........."}));
        EXPECT_EQ(stats.draw_calls, 1);
    }
}

TEST_F(MapPixels, OnlyWhatIsInViewIsDrawnAndAStillMapUploadsNothing) {
    MapView view(scene, small_map({{"ground", std::vector(200, std::string(200, '0'))}}));
    EXPECT_EQ(painted(seen({.center = {200, 200}})), (Rect{0, 0, 64, 64}));
    EXPECT_LE(stats.sprites, 36U * 36U);
    seen({.center = {200, 200}});
    EXPECT_EQ(stats.bytes_uploaded, 0U);
    view.set_tile("ground", {-1'000'000, 500}, Tile(4));
    EXPECT_TRUE(shows({"YY.", "YY.", "YY.", "YY.", "..."}, {-2'000'000, 998}));
}

TEST_F(MapPixels, ASparseMapSeenFromAfarCostsOnlyItsTiles) {
    MapView view(scene, small_map({{"ground", {"01"}}}));
    view.set_tile("ground", {900'000, 900'000}, Tile(2));
    view.set_tile("ground", {1, 0}, Tile(2));
    seen({.zoom = 1e-5F});
    EXPECT_EQ(stats.sprites, 3U);
}

TEST_F(MapPixels, AnimatedTilesFollowTheSharedClockThroughPausesAndRestores) {
    TileMap map = small_map({{"ground", {"0"}}});
    map.sheet.add_clip({.name = "blink", .frames = {0, 1, 2}, .durations = {100ms}});
    map.tile_info[0].clip = "blink";
    MapView view(scene, map, {.group = 3});
    scene.update(150ms);
    view.set_tile("ground", {1, 0}, Tile(0));
    const std::vector<std::byte> saved = scene.snapshot();
    EXPECT_TRUE(shows({"GGGG"}));
    scene.update(50ms);
    EXPECT_TRUE(shows({"BBBB"}));
    scene.restore(saved);
    scene.set_group_paused(3, true);
    scene.update(50ms);
    EXPECT_TRUE(shows({"GGGG"}));
}

TEST_F(MapPixels, SpritesPassBehindAndInFrontOfSortedTilesAndObjects) {
    TileMap map = small_map({{"trees", {"", "4"}}});
    map.layers[0].objects = {
        {.shape = ObjectShape::tile, .position = {2, 4}, .size = {2, 4}, .pivot = {0, 1}, .tile = Tile(1)}};
    const MapView view(scene, map, {.layers = {{.name = "trees", .layer = 0, .y_sorted = true}}});
    const SpriteId walker = scene.spawn({.sheet = view.sheet(), .position = {2, 3}});
    EXPECT_TRUE(shows({"YYGG", "YYGG", "YYGG", "YYGG", "...."}));
    scene.set_position(walker, {2, 4.25});
    EXPECT_TRUE(shows({"YYGG", "YYGG", "YYGG", "YRRG", ".RR."}));
    EXPECT_EQ(stats.draw_calls, 1);
}

TEST_F(MapPixels, StackedTilesLieOnTopUntilTheirCellIsSet) {
    for (const bool sorted : {false, true}) {
        scene = Scene();
        TileMap map = small_map({{"ground", {"00"}}});
        map.layers[0].stacked = {{{0, 0}, Tile(1), {1, 0}}, {{1, 0}, Tile(2), {0, 1}}};
        MapView view(scene, map, {.layers = {{.name = "ground", .y_sorted = sorted}}});
        EXPECT_TRUE(shows({"RGGR", "RGBB", "..BB"}));
        view.set_tile("ground", {0, 0}, Tile(0));
        EXPECT_TRUE(shows({"RRRR", "RRBB", "..BB"}));
        view.reset_tile("ground", {0, 0});
        EXPECT_TRUE(shows({"RGGR", "RGBB", "..BB"}));
    }
}

TEST_F(MapPixels, AnImageRepeatsAndScrollsAboutTheParallaxOrigin) {
    TileMap map = small_map({{"sky", {}}});
    map.layers[0].image = {.frame = 3, .scale = {2, 1}, .repeat_x = true};
    map.layers[0].offset = {0, 1};
    map.layers[0].parallax = {0.5, 1};
    map.parallax_origin = {34, 0};
    const MapView view(scene, map);
    EXPECT_TRUE(shows({"......", "GGRRGG", "YYBBYY", "......"}, {2, 0}));
    EXPECT_TRUE(shows({"......", "GRRGGR", "YBBYYB", "......"}, {8004, 0}));
}

TEST_F(MapPixels, ALayersTintOpacityAndVisibilityApply) {
    TileMap map = small_map({{"ground", {"4"}}, {"secret", {"2"}}});
    map.layers[0].tint = green;
    map.layers[0].opacity = 0.5;
    map.layers[1].visible = false;
    const MapView view(scene, map);
    EXPECT_TRUE(alike(seen({.center = {32, 32}}).at(0, 0), {0, 128, 0, 128}));
    scene.set_visible(view.sprites("secret").at(0), true);
    EXPECT_TRUE(shows({"BB"}));
}

/// Half-transparent tiles show an overlap as well as a gap.
TEST_F(MapPixels, ThereAreNoSeamsAtAnyZoomWithAnyFilter) {
    for (const Filter filter : {Filter::nearest, Filter::linear, Filter::smooth, Filter::mipmap}) {
        for (const bool sorted : {false, true}) {
            scene = Scene();
            Image art = filled(24, 8, red);
            for (int i = 0; i < 64; ++i) {
                art.at(8 + i % 8, i / 8) = green;
            }
            TileMap map{.sheet = grid(art, {.cell = {8, 8}}),
                        .grid = {.cell = {8, 8}},
                        .layers = {{.name = "a", .opacity = 0.5}}};
            map.sheet.set_sampling({filter});
            for (int i = 0; i < 60 * 60; ++i) {
                map.layers[0].tiles.set({i % 60, i / 60}, Tile(1, {i % 2 == 0, i % 3 == 0, i % 7 == 0}));
            }
            const MapView view(scene, map, {.layers = {{.name = "a", .y_sorted = sorted}}});
            for (const float zoom : {0.23F, 0.5F, 0.77F, 1.F, 1.37F, 2.5F, 7.3F}) {
                for (const float rotation : {0.F, 0.3F}) {
                    const Image drawn = seen({.center = {255.3, 240.5}, .zoom = zoom, .rotation = rotation});
                    ASSERT_TRUE(alike(drawn, filled(64, 64, {0, 128, 0, 128}), 1))
                        << "filter " << static_cast<int>(filter) << ", sorted " << sorted << ", zoom " << zoom
                        << ", turned " << rotation;
                }
            }
        }
    }
}

} // namespace
} // namespace flipsheet::test
