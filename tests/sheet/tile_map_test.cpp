#include "support/art.hpp"
#include "support/random.hpp"

#include <flipsheet/sheet/tile_map.hpp>

#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

namespace flipsheet::test {
namespace {

MapGrid random_map_grid(Dice& dice) {
    return {.cell = {2 * dice.between(4, 12), 2 * dice.between(4, 12)},
            .orientation = static_cast<MapOrientation>(dice.below(4)),
            .origin = {dice.between(-30, 30), dice.between(-30, 30)},
            .stagger_columns = dice.one_in(2),
            .stagger_even = dice.one_in(2),
            .hex_side = 2 * dice.between(0, 4),
            .right_to_left = dice.one_in(2),
            .bottom_to_top = dice.one_in(2)};
}

/// The corners of a cell's shape, clockwise.
std::vector<Vec2> cell_outline(const MapGrid& grid, Point cell) {
    const auto [low, high] = grid.box(cell);
    const Vec2 mid = grid.center(cell);
    if (grid.orientation == MapOrientation::orthogonal) {
        return {low, {high.x, low.y}, high, {low.x, high.y}};
    }
    const float s = grid.orientation == MapOrientation::hexagonal ? static_cast<float>(grid.hex_side) / 2 : 0;
    if (grid.stagger_columns) {
        return {{mid.x - s, low.y},  {mid.x + s, low.y},  {high.x, mid.y},
                {mid.x + s, high.y}, {mid.x - s, high.y}, {low.x, mid.y}};
    }
    return {{mid.x, low.y},  {high.x, mid.y - s}, {high.x, mid.y + s},
            {mid.x, high.y}, {low.x, mid.y + s},  {low.x, mid.y - s}};
}

/// Where the top left, top right and bottom right of a picture of 4x8 go, to the nearest pixel.
std::vector<Point> drawn_corners(const TileMap& map, const std::optional<Transform>& placed) {
    const Vec2 pivot = map.sheet.atlas().frames()[0].pivot;
    const Transform t = placed.value();
    std::vector<Point> corners;
    for (const Vec2 corner : {Vec2{0, 0}, Vec2{4, 0}, Vec2{4, 8}}) {
        const float x = (corner.x - pivot.x) * (t.flip_x ? -t.scale.x : t.scale.x);
        const float y = (corner.y - pivot.y) * (t.flip_y ? -t.scale.y : t.scale.y);
        corners.push_back(
            {static_cast<int>(std::lround(t.position.x + x * std::cos(t.rotation) - y * std::sin(t.rotation))),
             static_cast<int>(std::lround(t.position.y + x * std::sin(t.rotation) + y * std::cos(t.rotation)))});
    }
    return corners;
}

TileMap map_of_tall_tiles() {
    TileMap map{
        .sheet = grid(filled(4, 8), {.cell = {4, 8}}), .grid = {.cell = {4, 4}}, .layers = {{.offset = {100, 0}}}};
    map.sheet.set_pivot({0.25, 1}); // It must make no difference.
    return map;
}

TEST(Tile, HoldsAFrameAndItsFlipsInFourBytes) {
    static_assert(sizeof(Tile) == 4);
    const TileFlips flips{.y = true, .turn_120 = true};
    EXPECT_EQ(Tile(0, flips).frame(), 0);
    EXPECT_EQ(Tile(1'000'000, flips).flips(), flips);
    EXPECT_TRUE(Tile(0));
    EXPECT_EQ(Tile(-1, flips), Tile());
    EXPECT_EQ(Tile().frame(), -1);
}

TEST(MapProperties, AreReadAsTheTypeOfTheFallback) {
    const MapProperties all{
        {.name = "speed", .value = 2.5}, {.name = "far", .value = 1e12}, {.name = "says", .value = std::string("hi")}};
    EXPECT_EQ(std::tuple(property_or(all, "speed", 1.F), property_or(all, "speed", 1), property_or(all, "far", -1)),
              std::tuple(2.5F, 2, -1));
    EXPECT_EQ(
        std::tuple(property_or(all, "says", "no"), property_or(all, "speed", "no"), property_or(all, "speed", false)),
        std::tuple("hi", "no", false));
}

TEST(CellGrid, AgreesWithAPlainMapAndLeavesItsCopiesAlone) {
    Dice dice(1);
    CellGrid<int> cells;
    std::map<std::pair<int, int>, int> plain;
    std::vector<std::pair<CellGrid<int>, decltype(plain)>> copies;
    for (int round = 0; round < 200; ++round) {
        const Point start{dice.between(-40, 20), dice.between(-20, 20)};
        std::vector<int> row(dice.below(40U));
        for (int i = 0; i < std::ssize(row); ++i) {
            plain[{start.x + i, start.y}] = row[i] = dice.below(3);
        }
        cells.set_row(start, row);
        if (round % 20 == 19) {
            copies.emplace_back(cells, plain);
        }
    }
    for (auto& [copy, expected] : copies) {
        for (int i = 0; i < 110 * 44; ++i) {
            const Point cell{i % 110 - 45, i / 110 - 22};
            ASSERT_EQ(copy.at(cell), (expected[{cell.x, cell.y}]));
        }
    }
}

TEST(CellGrid, KeepsOnlyTheBlocksInUse) {
    CellGrid<int> cells;
    cells.set({50, 50}, 0);
    cells.set({1 << 24, 0}, 1);
    EXPECT_TRUE(cells.bounds().empty());
    cells.set({1'000'000, -1}, 7);
    cells.set({-17, 3}, 8);
    EXPECT_EQ(cells.blocks(), (std::vector<Point>{{1'000'000, -16}, {-32, 0}}));
    EXPECT_EQ(cells.bounds(), (Rect{-32, -16, 1'000'048, 32}));
    CellGrid<int> copy = cells;
    copy.set({-17, 3}, 9);
    EXPECT_EQ(copy.block({1'000'000, -1}), cells.block({1'000'000, -1}));
}

TEST(MapGrid, PlacesCellsInEachOrientation) {
    using enum MapOrientation;
    EXPECT_EQ((MapGrid{{16, 8}}.box({-1, 2})), (Bounds{{-16, 16}, {0, 24}}));
    EXPECT_EQ((MapGrid{{16, 8}}.cell_at({-16, 16})), (Point{-1, 2}));
    EXPECT_EQ((MapGrid{{16, 8}, isometric}.box({3, 1}).low), (Vec2{16, 16}));
    EXPECT_EQ((MapGrid{{16, 8}, staggered}.box({1, 3}).low), (Vec2{24, 12}));
    EXPECT_EQ((MapGrid{{16, 8}, staggered, {}, true, true}.box({2, 1}).low), (Vec2{16, 12}));
    const MapGrid hexagons{.cell = {14, 12}, .orientation = hexagonal, .hex_side = 6};
    EXPECT_EQ(hexagons.box({1, -1}).low, (Vec2{21, -9}));
    EXPECT_EQ(hexagons.bounds({0, 0, 20, 20}), (Bounds{{0, 0}, {287, 183}}));
}

TEST(MapGrid, APositionLiesWithinTheShapeOfItsCell) {
    Dice dice(2);
    for (int round = 0; round < 5000; ++round) {
        const MapGrid grid = random_map_grid(dice);
        const Vec2 at = Vec2{dice.between(-800, 800), dice.between(-800, 800)} * 0.125F;
        const std::vector<Vec2> outline = cell_outline(grid, grid.cell_at(at));
        for (std::size_t i = 0; i < outline.size(); ++i) {
            const Vec2 edge = outline[(i + 1) % outline.size()] - outline[i];
            ASSERT_GE(edge.x * (at.y - outline[i].y), edge.y * (at.x - outline[i].x)) << "round " << round;
        }
    }
}

TEST(MapGrid, TheCellsInAnAreaAreThoseThatASearchOfAllFinds) {
    Dice dice(3);
    for (int round = 0; round < 600; ++round) {
        const MapGrid grid = random_map_grid(dice);
        const Vec2 low{dice.between(-90, 60), dice.between(-90, 60)};
        const Bounds area{low, low + Vec2{dice.between(1, 90), dice.between(1, 90)}};
        const Rect within{dice.between(-12, -2), dice.between(-12, -2), 16, 16};
        std::vector<Point> expected;
        for (int i = 0; i < 256; ++i) {
            const Point cell{within.x + i % 16, within.y + i / 16};
            const Bounds box = grid.box(cell);
            if (box.low.x < area.high.x && box.high.x > low.x && box.low.y < area.high.y && box.high.y > low.y) {
                expected.push_back(cell);
            }
        }
        std::ranges::sort(expected, [&](Point a, Point b) { return grid.draws_before(a, b); });
        ASSERT_EQ(grid.cells_in(area, within), expected) << "round " << round;
    }
}

TEST(TileMap, ATileStandsAtTheBottomLeftOfItsCellHoweverItIsFlipped) {
    const TileMap map = map_of_tall_tiles();
    const auto drawn = [&](TileFlips flips) {
        return drawn_corners(map, map.place(map.layers[0], {1, 2}, Tile(0, flips)));
    };
    using Corners = std::vector<Point>;
    EXPECT_EQ(drawn({}), (Corners{{104, 4}, {108, 4}, {108, 12}}));
    EXPECT_EQ(drawn({.x = true}), (Corners{{108, 4}, {104, 4}, {104, 12}}));
    EXPECT_EQ(drawn({.diagonal = true}), (Corners{{104, 8}, {104, 12}, {112, 12}}));
    EXPECT_EQ(drawn({.x = true, .diagonal = true}), (Corners{{112, 8}, {112, 12}, {104, 12}}));
    EXPECT_EQ(drawn({.y = true, .diagonal = true}), (Corners{{104, 12}, {104, 8}, {112, 8}}));
    EXPECT_FALSE(map.place(map.layers[0], {}, Tile()));
    EXPECT_FALSE(map.place(map.layers[0], {}, Tile(1)));
}

TEST(TileMap, TilesetsMoveAndScaleTheirTiles) {
    TileMap map = map_of_tall_tiles();
    const auto drawn = [&](TileFlips flips) {
        return drawn_corners(map, map.place(map.layers[0], {}, Tile(0, flips)));
    };
    map.tilesets = {{.frame_count = 1, .offset = {2, 4}, .fit = TileFit::stretch}};
    EXPECT_EQ(drawn({}), (std::vector<Point>{{102, 2}, {106, 2}, {106, 6}}));
    map.tilesets = {{.frame_count = 1, .fit = TileFit::contain}};
    EXPECT_EQ(drawn({}), (std::vector<Point>{{101, 0}, {103, 0}, {103, 4}}));
    map.tilesets.clear();
    map.grid.orientation = MapOrientation::hexagonal;
    EXPECT_EQ(drawn({.diagonal = true, .turn_120 = true}), (std::vector<Point>{{104, 4}, {100, 4}, {100, -4}}));
}

TEST(TileMap, AnObjectTurnsAboutItsPivot) {
    const TileMap map = map_of_tall_tiles();
    const MapObject object{.position = {10, 20},
                           .size = {8, 6},
                           .pivot = {0, 1},
                           .rotation = std::numbers::pi_v<float> / 2,
                           .tile = Tile(0)};
    EXPECT_EQ(drawn_corners(map, map.place(map.layers[0], object)),
              (std::vector<Point>{{116, 20}, {116, 28}, {110, 28}}));
}

} // namespace
} // namespace flipsheet::test
