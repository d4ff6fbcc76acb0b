#include "import/maps/map_helpers.hpp"

namespace flipsheet::test {
namespace {

using Numbers = std::vector<std::size_t>;

std::string room_with(const std::string& gids) {
    return tmx_around("<layer><data encoding='csv'>" + gids + "</data></layer>");
}

MapWorld world_from(const std::string& name, const std::string& text) {
    Archive files = map_fixtures();
    files["tmx/west.tmx"] = room_with("1,0,0,0");
    files["tmx/east.tmx"] = room_with("0,0,0,2");
    files[name] = text;
    return load_world(name, {.read = reading(files).read});
}

/// A project whose levels have these further keys.
std::string ldtk_with(const std::string& layout, const std::vector<std::string>& levels) {
    std::string text = R"({"defs": {"layers": [{"uid": 2, "tilePivotX": 0.5, "tilePivotY": 1}], "tilesets": [
        {"uid": 1, "identifier": "T", "relPath": "../art/ground.png", "tileGridSize": 4}]}, "worldLayout": ")" +
                       layout + R"(", "levels": [)";
    for (std::size_t i = 0; i < levels.size(); ++i) {
        text += std::string(i > 0 ? "," : "") + R"({"pxWid": 10, "pxHei": 6, "identifier": "L)" + std::to_string(i) +
                "\", " + levels[i] + "}";
    }
    return text + "]}";
}

TEST(World, TiledsMapsHaveTheirPlacesAndNeighboursAndOneCopyOfTheTiles) {
    const MapWorld world = world_from("a.world", R"({"maps": [{"fileName": "tmx/west.tmx", "x": -4, "y": 1},
        {"fileName": "tmx/east.tmx", "x": 0, "y": 3, "width": 4, "height": 4}, {"fileName": "tmx/east.tmx", "x": 5}]})");
    ASSERT_EQ(world.levels.size(), 3U);
    EXPECT_EQ(world.levels[0].place.area, (Rect{-4, 1, 4, 4}));
    EXPECT_EQ(world.levels[1].place.id, "tmx/east.tmx");
    EXPECT_EQ(world.levels[0].neighbours, Numbers{1});
    EXPECT_EQ(world.levels[1].neighbours, Numbers{0});
    EXPECT_EQ(world.levels[2].neighbours, Numbers{});
    EXPECT_EQ(world.position(1, YAxis::up), (Vec2{0, -3}));
    EXPECT_EQ(world.tilesets.size(), 1U);

    const TileMap east = world.map(1);
    EXPECT_EQ(east.sheet.name, "a/east");
    EXPECT_EQ(east.layers.size(), 1U);
    EXPECT_EQ(east.info(east.layers[0].tiles.at({1, 1})).clip, "ground:1");
    EXPECT_EQ(east.sheet.atlas().pages().data(), world.map(0).sheet.atlas().pages().data());
    EXPECT_TRUE(refused([&] { return world.map(3); }, ErrorCode::invalid_argument, {"no level 3"}));
}

TEST(World, APatternPlacesMapsByTheirNames) {
    const Scratch folder;
    for (const char* name : {"room_1_-2.tmx", "room_0_0.tmx", "other.tmx"}) {
        folder.write(name, R"(<map width="2" height="2" tilewidth="2" tileheight="2"/>)");
    }
    const MapWorld world = load_world(folder.write("a.world", R"({"patterns": [
        {"regexp": "room_(-?\\d+)_(-?\\d+)\\.tmx", "multiplierX": 4, "multiplierY": 5, "offsetX": 100}]})"));
    ASSERT_EQ(world.levels.size(), 2U);
    EXPECT_EQ(world.levels[1].place.area, (Rect{104, -10, 4, 4}));
    EXPECT_TRUE(refused([&] { return load_world(folder.write("b.world", R"({"patterns": [{"regexp": "(a"}]})")); },
                        ErrorCode::corrupt, {"b.world", "line 1", "'(a'"}));
}

TEST(World, FaultsNameTheFilesAndTheCallToUse) {
    EXPECT_TRUE(refused([] { return world_from("a.world", R"({"maps": [{"fileName": "lost.tmx"}]})"); }, ErrorCode::io,
                        {"a.world", "lost.tmx"}));
    EXPECT_TRUE(refused([] { return world_from("a.world", R"({"maps": []})"); }, ErrorCode::corrupt, {"no levels"}));
    EXPECT_TRUE(refused([] { return world_from("a.tmx", room_with("")); }, ErrorCode::unsupported, {"load_map"}));
    EXPECT_TRUE(refused(
        [] {
            return map_fixture("a.world", {{"a.world", R"({"maps": []})"}});
        },
        ErrorCode::unsupported, {"load_world"}));
}

TEST(World, LdtksLevelsInARowLieEndToEnd) {
    const std::string level = R"("worldX": -1, "worldY": -1, "layerInstances": [])";
    const MapWorld world = world_from("ldtk/a.ldtk", ldtk_with("LinearHorizontal", {level, level, level}));
    EXPECT_EQ(world.position(2), (Vec2{20, 0}));
    EXPECT_EQ(world.levels.at(1).neighbours, (Numbers{0, 2}));
}

TEST(World, LdtksTilesHaveTheirLayersPivotAndABackgroundRepeatsWithinItsLevel) {
    const MapWorld world = world_from(
        "ldtk/a.ldtk",
        ldtk_with("Free",
                  {
                      R"("layerInstances": [{"__identifier": "A", "__type": "Tiles", "__gridSize": 2, "layerDefUid": 2,
           "__tilesetDefUid": 1, "gridTiles": [{"px": [4, 4], "src": [0, 0]}]}])",
                      R"("layerInstances": [], "bgRelPath": "../art/ground.png", "bgPos": "Repeat",
           "__bgPos": {"topLeftPx": [3, 1], "scale": [1, 1], "cropRect": [0, 0, 4, 4]})"}));
    const TileMap tiles = world.map(0);
    const StackedTile& tile = tiles.layers.at(0).stacked.at(0);
    EXPECT_EQ(tiles.place(tiles.layers[0], tile.cell, tile.tile).value().position + tile.offset,
              (Vec2{5, 4})); // Its middle.
    const MapImage image = world.map(1).layers.at(0).image.value();
    EXPECT_TRUE(image.repeat_x && image.repeat_y);
    EXPECT_EQ(image.within, (Bounds{{-3, -1}, {7, 5}}));
}

} // namespace
} // namespace flipsheet::test
