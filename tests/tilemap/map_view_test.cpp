#include "support/errors.hpp"
#include "support/random.hpp"
#include "tilemap/small_maps.hpp"

#include <set>

namespace flipsheet::test {
namespace {

const MapViewOptions sorted_trees{.layers = {{.name = "trees", .layer = 0, .y_sorted = true}}};

TEST(MapView, LayersShareASceneLayerUntilOneIsPlacedOrScrollsApart) {
    TileMap map = small_map({{"sky", {}}, {"ground", {}}, {"paths", {}}, {"trees", {}}, {"roofs", {}}, {"birds", {}}});
    map.layers[0].parallax = {0.5, 1};
    Scene scene;
    const MapView view(scene, map, sorted_trees);
    std::vector<int> numbers;
    for (const MapLayer& layer : map.layers) {
        numbers.push_back(view.scene_layer(layer.name).value());
    }
    EXPECT_EQ(numbers, (std::vector{-1000, -999, -999, 0, 1, 1}));
    EXPECT_EQ(scene.layer_settings(-1000), Layer{});
    EXPECT_EQ(scene.layer_settings(0).order, Order::y);
    EXPECT_EQ(scene.layer_settings(1), Layer{});
}

TEST(MapView, AQueryFindsOnlyWhatStandsInTheWorldOrTheTilesOfLayersThatItNames) {
    Scene scene;
    const MapView view(scene, small_map({{"ground", {"0000"}}, {"trees", {"1..1"}}}), sorted_trees);
    scene.configure_layer(8, {.parallax = {2, 2}});
    scene.configure_layer(9, {.fixed_to_screen = true});
    const auto at = [&](int layer) { return scene.spawn({.sheet = view.sheet(), .position = {1, 1}, .layer = layer}); };
    const SpriteId slime = at(0);
    const SpriteId heart = at(9);
    at(8);
    const auto near = [&](Vec2 point, LayerRange layers) {
        std::vector<SpriteId> found;
        scene.query_circle(point, 0.5, found, {.layers = layers});
        return found;
    };
    EXPECT_EQ(near({1, 1}, {}), std::vector{slime});
    EXPECT_EQ(near({1, 1}, {9, 9}), std::vector{heart});
    EXPECT_EQ(near({4, 1}, {0, 0}).size(), 0U);
    EXPECT_EQ(near({7, 1}, {0, 0}), std::vector{view.sprites("trees").at(1)});
}

TEST(MapView, ConvertsBetweenCellsAndTheWorld) {
    TileMap map = small_map({{"ground", {"0"}}});
    map.layers[0].offset = {10, 0};
    Scene scene({.y_axis = YAxis::up});
    const MapView view(scene, map, {.position = {100, 50}});
    EXPECT_EQ(view.to_world({3, 4}), (Vec2{103, 46}));
    EXPECT_EQ(view.to_world(map.layers[0], {.position = {3, 4}}), (Vec2{113, 46}));
    EXPECT_EQ(view.cell_center("ground", {1, 2}), (Vec2{113, 45}));
    EXPECT_EQ(view.cell_at("ground", {113, 45}), (Point{1, 2}));
    EXPECT_EQ(scene.pick({111, 49}), view.sprites("ground").at(0));
    EXPECT_FALSE(scene.pick({113, 49}));
}

TEST(MapView, ASnapshotHoldsOnlyTheChangedTiles) {
    const auto size_with = [](std::size_t side, int changes, Tile tile) {
        Scene scene;
        MapView view(scene, small_map({{"ground", std::vector(side, std::string(side, '0'))}}));
        for (int x = 0; x < changes; ++x) {
            view.set_tile("ground", {x, 0}, Tile(1));
            view.set_tile("ground", {x, 0}, tile);
        }
        return scene.snapshot().size();
    };
    EXPECT_EQ(size_with(100, 0, Tile()), size_with(10, 0, Tile()));
    EXPECT_EQ(size_with(100, 10, Tile(2)), size_with(10, 0, Tile()) + 120);
    EXPECT_EQ(size_with(100, 10, Tile(0)), size_with(10, 0, Tile()));
}

/// What is drawn is read through `pick`, which lists the same parts.
TEST(MapView, RandomChangesAndRestoresAgreeWithAPlainGrid) {
    for (int round = 0; round < 10; ++round) {
        Dice dice(static_cast<std::uint32_t>(round));
        TileMap map = small_map({{"trees", {"0.1", ".2."}}});
        map.grid = {.cell = {8, 8},
                    .orientation = static_cast<MapOrientation>(std::min(round / 2, 3)),
                    .stagger_columns = round >= 8,
                    .hex_side = 4};
        Scene scene;
        MapView view(scene, map, round % 2 == 1 ? sorted_trees : MapViewOptions{});
        CellGrid<Tile> plain = map.layers[0].tiles;
        std::pair saved{scene.snapshot(), plain};
        const auto any_cell = [&] {
            return Point{dice.between(-1, 2) + 31 * dice.between(-1, 1), dice.between(-1, 2)};
        };
        for (int step = 0; step < 150; ++step) {
            const Point cell = any_cell();
            if (const int what = dice.below(20); what == 0) {
                saved = {scene.snapshot(), plain};
            } else if (what == 1) {
                scene.restore(saved.first);
                plain = saved.second;
            } else if (what == 2) {
                view.rebuild();
            } else if (what < 8) {
                view.reset_tile("trees", cell);
                plain.set(cell, map.layers[0].tiles.at(cell));
            } else {
                plain.set(cell, Tile(dice.between(-1, 2), {.x = dice.one_in(2)}));
                ASSERT_TRUE(view.set_tile("trees", cell, plain.at(cell)));
            }
            for (const Point probe : {cell, any_cell()}) {
                const Bounds box = map.grid.box(probe);
                ASSERT_EQ(view.tile("trees", probe), plain.at(probe)) << round << ", " << step;
                ASSERT_EQ(bool{scene.pick({box.low.x + 1, box.high.y - 1})}, bool{plain.at(probe)})
                    << round << ", " << step;
            }
        }
        // No strip has been spawned twice.
        const std::size_t sprites = scene.size();
        view.rebuild();
        EXPECT_EQ(scene.size(), sprites) << round;
    }
}

TEST(MapView, ASaveKeepsItsTilesInAnotherVersionOfTheMap) {
    Scene before;
    MapView(before, small_map({{"trees", {"0"}}}), sorted_trees).set_tile("trees", {1, 0}, Tile(2, {.y = true}));

    TileMap map = small_map({{"new", {"0"}}, {"trees", {"0", "1"}}});
    map.sheet = Sheet(map.sheet.atlas(), {"red", "blue", "green", "corners", "tall"});
    Scene scene;
    Sheet other = row_of_frames(1);
    other.name = "other";
    scene.add_sheet(other);
    MapView view(scene, map, sorted_trees);
    static_cast<void>(scene.restore_lenient(before.snapshot()));
    EXPECT_EQ(view.tile("trees", {1, 0}), Tile(1, {.y = true}));
    EXPECT_TRUE(scene.pick({3, 1}));
    view.rebuild();
    EXPECT_TRUE(scene.pick({1, 3}));
    EXPECT_EQ(view.sprites("new").size(), 1U);
    EXPECT_EQ(view.tile("trees", {1, 0}), Tile(1, {.y = true}));
}

TEST(MapView, ChangesWaitForALayerOrAFrameThatANewVersionLacks) {
    const TileMap whole = small_map({{"ground", {"0"}}, {"top", {}}});
    Scene scene;
    MapView view(scene, whole);
    view.set_tile("ground", {0, 0}, Tile(2));
    view.set_tile("top", {5, 5}, Tile(1));
    TileMap less = small_map({{"ground", {"0"}}});
    less.sheet = Sheet(less.sheet.atlas(), {"red", "green", "other", "corners", "tall"});
    const std::vector<std::byte> saved = scene.snapshot();
    const std::vector<std::string> lost = view.replace(less).tiles;
    EXPECT_EQ(std::set(lost.begin(), lost.end()), (std::set<std::string>{"1 in ground", "1 in a lost layer"}));
    EXPECT_EQ(scene.restore_lenient(saved).tiles, lost);
    EXPECT_EQ(view.tile("ground", {0, 0}), Tile(0));
    EXPECT_FALSE(scene.pick({11, 11}));
    view.replace(whole);
    EXPECT_EQ(view.tile("ground", {0, 0}), Tile(2));
    EXPECT_EQ(view.tile("top", {5, 5}), Tile(1));
    EXPECT_EQ(scene.size(), 2U);
}

TEST(MapView, MistakesAreReportedAndChangeNothing) {
    std::string told;
    Scene scene({.on_misuse = [&](std::string_view message) { told = message; }});
    TileMap map = small_map({{"ground", {"0"}}});
    const auto showing = [&](const MapViewOptions& options) {
        return [&, options] { return MapView(scene, map, options); };
    };
    const std::uint64_t empty = scene.checksum();
    EXPECT_TRUE(refused(showing(sorted_trees), ErrorCode::unknown_name, {"'trees'", "'ground'"}));
    EXPECT_TRUE(refused(showing({.group = 256}), ErrorCode::invalid_argument, {"time group"}));
    EXPECT_EQ(scene.checksum(), empty);

    MapView view(scene, map);
    const std::uint64_t shown = scene.checksum();
    EXPECT_EQ(told, "");
    EXPECT_FALSE(view.set_tile("grund", {}, Tile(0)));
    EXPECT_EQ(told, "MapView::set_tile: the map has no layer 'grund'");
    EXPECT_FALSE(view.set_tile("ground", {}, Tile(5)));
    EXPECT_FALSE(view.set_tile("ground", {1 << 24, 0}, Tile(0)));
    map.tile_info[0].clip = "lost";
    EXPECT_TRUE(refused([&] { return view.replace(map); }, ErrorCode::unknown_name, {"lost"}));
    EXPECT_EQ(scene.checksum(), shown);

    scene.remove_sheet(view.sheet());
    EXPECT_EQ(scene.size(), 0U);
    EXPECT_EQ(view.tile("ground", {}), Tile());
    EXPECT_TRUE(refused([&] { return view.data().level; }, ErrorCode::invalid_argument, {"removed"}));
}

} // namespace
} // namespace flipsheet::test
