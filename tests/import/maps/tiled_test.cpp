#include "import/maps/map_helpers.hpp"
#include "support/allocations.hpp"

#include <numbers>

namespace flipsheet::test {
namespace {

TileMap tmx_from(const std::string& text, const Limits& limits = {}) {
    return map_fixture("tmx/my.tmx", {{"tmx/my.tmx", text}}, {.limits = limits});
}

std::vector<Tile> four_tiles(const TileMap& map) {
    const CellGrid<Tile>& tiles = map.layers.at(0).tiles;
    return {tiles.at({0, 0}), tiles.at({1, 0}), tiles.at({0, 1}), tiles.at({1, 1})};
}

std::string in_base64(std::string_view bytes) {
    std::string text;
    for (std::size_t bit = 0; bit < 8 * bytes.size(); bit += 6) {
        const auto byte = [&](std::size_t i) { return i < bytes.size() ? static_cast<std::uint8_t>(bytes[i]) : 0; };
        const int pair = byte(bit / 8) * 256 + byte(bit / 8 + 1);
        text += "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"[pair >> (10 - bit % 8) & 63];
    }
    return text;
}

class TiledCave : public testing::TestWithParam<const char*> {
protected:
    TileMap map = map_fixture(GetParam());
};
INSTANTIATE_TEST_SUITE_P(XmlAndJson, TiledCave, testing::Values("tmx/cave.tmx", "tmj/cave.tmj"));

TEST_P(TiledCave, HasItsGridAndProperties) {
    EXPECT_EQ(map.sheet.name, "cave");
    EXPECT_EQ(map.sheet.info.warnings, Names{});
    EXPECT_EQ(map.sheet.info.files.size(), 5U);
    EXPECT_EQ(map.grid, (MapGrid{.cell = {2, 2}, .right_to_left = true, .bottom_to_top = true}));
    EXPECT_EQ(map.area, (Rect{0, -2, 8, 6}));
    EXPECT_EQ(map.type, "cave");
    EXPECT_EQ(map.background, (Color{16, 32, 48}));
    EXPECT_EQ(map.parallax_origin, (Vec2{5, 0}));
    EXPECT_EQ(property_or<std::string>(map.properties, "title", ""), "two\nlines");
    EXPECT_EQ(property_or(map.properties, "lives", 0.0), 3);
    EXPECT_TRUE(property_or(map.properties, "dark", false));
    EXPECT_EQ(property_or(map.properties, "fog", white), (Color{255, 0, 0, 128}));
    EXPECT_EQ(property_or(map.properties, "title", -1.0), -1);
    EXPECT_EQ(map.properties.at(4).type, "Enemy");
    EXPECT_EQ(property_or(map.properties.at(4).members, "speed", 0.0), 1.5);
    EXPECT_EQ(map.properties.at(5).members, (MapProperties{{"", "int", 4.0}}));
}

TEST_P(TiledCave, HasAllItsArtInOneSheet) {
    EXPECT_EQ(frame_names(map.sheet), (Names{"ground:0", "ground:1", "ground:2", "props:7", "sky"}));
    EXPECT_EQ(picture(map.sheet, 0), "AB/CD");
    EXPECT_EQ(picture(map.sheet, 2), "FF/FG");
    EXPECT_EQ(picture(map.sheet, 3), "BC");
    EXPECT_EQ(picture(map.sheet, map.layers.at(0).image.value().frame), ".BC/DEF");
    EXPECT_TRUE(map.layers[0].image->repeat_x && !map.layers[0].image->repeat_y);
    EXPECT_EQ(map.find_tileset(2)->offset, (Vec2{0, 1}));
    EXPECT_EQ(map.find_tileset(4), nullptr);
    const ClipDesc& clip = map.sheet.clip(map.info(Tile(1)).clip).desc();
    EXPECT_EQ(clip.frames, (Frames{1, 2}));
    EXPECT_EQ(clip.durations, (Durations{100ms, 250ms}));
    EXPECT_EQ(map.info(Tile(2)).shapes.at(0).size, (Vec2{2, 1}));
}

TEST_P(TiledCave, FlattensItsGroups) {
    const MapLayer& floor = map.layers.at(1);
    EXPECT_EQ(map.find_layer("near/floor"), &floor);
    EXPECT_EQ(map.find_layer("floor"), &floor);
    EXPECT_EQ(map.find_layer("near"), nullptr);
    EXPECT_EQ(floor.offset, (Vec2{4, -2}));
    EXPECT_EQ(floor.opacity, 0.25);
    EXPECT_EQ(floor.tint, (Color{128, 64, 0}));
    EXPECT_EQ(floor.parallax, (Vec2{0.25, 1}));
    EXPECT_FALSE(floor.visible);
    EXPECT_TRUE(property_or(floor.properties, "solid", false));
    EXPECT_EQ(floor.tiles.at({0, 1}), Tile(1, {.x = true, .diagonal = true}));
    EXPECT_EQ(floor.tiles.at({1, 1}), Tile(3));
}

TEST_P(TiledCave, HasItsObjectsFromTheTopDown) {
    const std::vector<MapObject>& objects = map.layers.at(2).objects;
    ASSERT_EQ(objects.size(), 5U);
    EXPECT_EQ(objects[0].shape, ObjectShape::polyline);
    EXPECT_EQ(objects[0].points, (std::vector<Vec2>{{0, 0}, {4, -2.5}}));
    EXPECT_FLOAT_EQ(objects[0].rotation, std::numbers::pi_v<float> / 2);
    EXPECT_EQ(objects[1].tile, Tile(3, {.x = true}));
    EXPECT_EQ(objects[1].size, (Vec2{2, 1}));
    EXPECT_EQ(objects[1].pivot, (Vec2{0.5, 0}));
    EXPECT_EQ(objects[2].shape, ObjectShape::ellipse);
    EXPECT_EQ(objects[3].text, "a <b>");

    const MapObject& chest = objects[4];
    EXPECT_EQ((Names{chest.id, chest.name, chest.type}), (Names{"1", "chest", "box"}));
    EXPECT_EQ(chest.tile, Tile(2));
    EXPECT_EQ(chest.size, (Vec2{4, 6}));
    EXPECT_EQ(chest.pivot, (Vec2{0, 1}));
    EXPECT_EQ(chest.properties,
              (MapProperties{{"gold", "int", 50.0}, {"key", "string", std::string("red")}, {"weight", "int", 9.0}}));
}

TEST(Tiled, EveryEncodingGivesTheSameCells) {
    const std::vector expected{Tile(0), Tile(), Tile(1, {.x = true, .diagonal = true}), Tile(2)};
    EXPECT_EQ(four_tiles(tmx_from(tmx_around(
                  R"(<layer><data><tile gid="1"/><tile/><tile gid="2684354562"/><tile gid="3"/></data></layer>)"))),
              expected);
    for (const auto& [compression, text] : packed_cells()) {
        const std::string xml = tmx_around(packed_layer(compression, text));
        if (compression == "zstd" && FLIPSHEET_HAS_ZSTD == 0) {
            EXPECT_TRUE(refused([&] { return tmx_from(xml); }, ErrorCode::unsupported, {"FLIPSHEET_ZSTD"}));
            continue;
        }
        EXPECT_EQ(four_tiles(tmx_from(xml)), expected) << compression;
        std::string json = R"({"type": "map", "width": 2, "height": 2, "tilewidth": 2, "tileheight": 2,
            "tilesets": [{"firstgid": 1, "source": "sets/ground.tsx"}], "layers": [{"type": "tilelayer", "encoding": "base64",
            "compression": "HOW", "chunks": [{"x": 0, "y": 0, "width": 2, "height": 2, "data": "DATA"}]}]})";
        EXPECT_EQ(four_tiles(tmx_from(replaced(replaced(json, "HOW", compression), "DATA", text))), expected);
        const std::string cut = tmx_around(packed_layer(compression, text.substr(0, text.size() - 8)));
        EXPECT_TRUE(refused([&] { return tmx_from(cut); }, ErrorCode::corrupt, {"line 3"})) << compression;
    }
}

TEST(Tiled, AnInfiniteMapKeepsOnlyItsChunks) {
    const TileMap map = map_fixture("tmx/endless.tmx");
    EXPECT_EQ(map.layers.at(0).tiles.at({-99'999, 16}), Tile(1));
    EXPECT_EQ(map.layers[0].tiles.at({0, 1}), Tile(2));
    EXPECT_EQ(map.layers[0].tiles.blocks().size(), 2U);
    EXPECT_EQ(map.cells, (Rect{-100'000, 0, 100'016, 32}));
}

TEST(Tiled, IsometricObjectsAreInPixelsOnScreen) {
    const TileMap map = tmx_from(replaced(tmx_around(R"(<objectgroup draworder="index">
        <object x="2" y="4" width="2" height="2"/><object gid="1"/></objectgroup>)",
                                                     R"(orientation="isometric")"),
                                          R"(tilewidth="2")", R"(tilewidth="8")"));
    EXPECT_EQ(map.area, (Rect{0, 0, 16, 4}));
    const std::vector<MapObject>& objects = map.layers.at(0).objects;
    EXPECT_EQ(objects.at(0).position, (Vec2{4, 3}));
    EXPECT_EQ(objects[0].points, (std::vector<Vec2>{{0, 0}, {4, 1}, {0, 2}, {-4, 1}}));
    EXPECT_EQ(objects.at(1).pivot, (Vec2{0.5, 1}));
}

TEST(Tiled, ALargeLayerTakesUnderFiveBytesATileAndCopiesShareIt) {
    constexpr std::size_t count = std::size_t{256} * 256;
    std::string cells;
    for (std::size_t i = 0; i < count; ++i) {
        cells += "1,";
    }
    const std::string text =
        tmx_around(R"(<layer width="256" height="256"><data encoding="csv">)" + cells + "</data></layer>");
    static_cast<void>(map_fixtures());
    const std::size_t before = allocations().live_bytes;
    const std::vector<TileMap> copies(3, tmx_from(text));
    EXPECT_EQ(copies[2].layers.at(0).tiles.at({255, 255}), Tile(0));
    EXPECT_LT(allocations().live_bytes - before, 5 * count);
}

TEST(Tiled, LimitsAreCheckedBeforeTheWork) {
    const auto with = [](const std::string& layers, const Limits& limits = {}) {
        return [=] { return tmx_from(tmx_around(layers), limits); };
    };
    const std::string layer = packed_layer("", packed_cells().at(""));
    EXPECT_EQ(with(layer + layer, {.tiles = 512})().layers.size(), 2U);
    EXPECT_TRUE(refused(with(layer + layer, {.tiles = 511}), ErrorCode::over_limit, {"511 tiles"}));
    EXPECT_TRUE(
        refused(with(R"(<layer width="999999" height="999999"/>)"), ErrorCode::over_limit, {"line 3", "999999x"}));
    EXPECT_TRUE(refused(with(R"(<layer><data><chunk x="2147483640" y="0" width="16" height="1"/></data></layer>)"),
                        ErrorCode::over_limit, {"from the origin"}));
    EXPECT_TRUE(refused(with(packed_layer("zlib", in_base64(deflated(std::string(60'000, '\0'))))), ErrorCode::corrupt,
                        {"more tiles than the 2x2"}));
    EXPECT_TRUE(
        refused(with("<group><group><group/></group></group>", {.nesting = 3}), ErrorCode::over_limit, {"nesting"}));
    EXPECT_TRUE(refused(with("", {.frames = 2}), ErrorCode::over_limit, {"ground.tsx", "2 frames"}));
    EXPECT_TRUE(refused(with("", {.pixels = 39}), ErrorCode::over_limit, {"ground.png", "39 pixels"}));
}

TEST(Tiled, FaultsNameTheFileAndThePlace) {
    const auto with = [](const char* file, const char* from, const char* to) {
        return [=] { return map_fixture("tmx/cave.tmx", map_edit(file, from, to)); };
    };
    const char* cave = "tmx/cave.tmx";
    EXPECT_TRUE(
        refused(with(cave, "1,0,", "1,x,"), ErrorCode::corrupt, {"cave.tmx: line 23", "'x', in column 1 of row 0"}));
    EXPECT_TRUE(refused(with(cave, "1,0,", "1,"), ErrorCode::corrupt, {"only 3 tiles"}));
    EXPECT_TRUE(
        refused(with(cave, "firstgid=\"1\"", "firstgid=\"2\""), ErrorCode::corrupt, {"tile 1 is in no tileset"}));
    EXPECT_TRUE(refused(with(cave, "orthogonal", "oblique"), ErrorCode::unsupported, {"line 2", "'oblique'"}));
    EXPECT_TRUE(refused(with(cave, "#102030", "#1020"), ErrorCode::corrupt, {"backgroundcolor", "#RRGGBB"}));
    EXPECT_TRUE(refused(with(cave, "name=\"lives\"", ""), ErrorCode::corrupt, {"line 7", "'name' is missing"}));
    EXPECT_TRUE(refused(with(cave, "4,-2.5", "4;2"), ErrorCode::corrupt, {"'4;2'"}));
    EXPECT_TRUE(refused(with(cave, "sets/chest.tx", "cave.tmx"), ErrorCode::unsupported, {"Tiled template"}));
    EXPECT_TRUE(refused(with("tmx/sets/ground.tsx", "ground.png", "lost.png"), ErrorCode::io,
                        {"cave.tmx: line 23: tile 1 cannot be shown: tmx/sets/ground.tsx: line 3: ", "lost.png"}));
    EXPECT_TRUE(refused([] { return map_fixture("tmx/sets/ground.tsx"); }, ErrorCode::unsupported, {"'tileset'"}));
    EXPECT_TRUE(refused([] { return map_fixture("art/sky.png"); }, ErrorCode::unsupported, {"an image"}));
}

TEST(Tiled, WarnsOfWhatItIgnores) {
    const auto with = [](const char* file, const char* from, const char* to) {
        return map_fixture("tmx/cave.tmx", map_edit(file, from, to)).sheet;
    };
    EXPECT_TRUE(warns(with("tmx/cave.tmx", "1,0,", "1,9,"), "cave: tileset 'ground' has no tile 8"));
    EXPECT_TRUE(warns(with("tmx/cave.tmx", "repeatx", "mode='overlay' repeatx"), "blend mode 'overlay'"));
    EXPECT_TRUE(warns(with("tmx/cave.tmx", "#ff8000", "ff8000"), "tint 'ff8000'"));
    EXPECT_TRUE(warns(with("tmx/cave.tmx", "imagelayer", "videolayer"), "'videolayer'"));
    EXPECT_TRUE(warns(with("tmx/sets/ground.tsx", "margin", "columns='2' margin"), "3 columns, but had 2"));
}

TEST(Tiled, AMissingFileMattersOnlyIfOneOfItsTilesIsUsed) {
    for (const std::string more :
         {R"(<tileset firstgid="20" source="lost.tsx"/>)",
          R"(<tileset firstgid="20" name="a" tilewidth="2" tileheight="2"><image source="lost.png"/></tileset>)",
          R"(<tileset firstgid="20" name="a"><tile id="0"><image source="lost.png"/></tile></tileset>)"}) {
        const auto with = [&](const std::string& gid) {
            return tmx_from(
                tmx_around((more + "<layer><data encoding='csv'>1,0,0,").append(gid).append("</data></layer>")));
        };
        EXPECT_EQ(four_tiles(with("2")), (std::vector{Tile(0), Tile(), Tile(), Tile(1)}));
        EXPECT_TRUE(warns(with("2").sheet, "lost."));
        EXPECT_TRUE(refused([&] { return with("20"); }, ErrorCode::io, {"tile 20", "lost."}));
    }
}

TEST(Tiled, LayersHaveTheirBlendModes) {
    const TileMap map = tmx_from(
        tmx_around("<imagelayer/><imagelayer mode='add'/><imagelayer mode='multiply'/><imagelayer mode='screen'/>"));
    EXPECT_EQ(map.layers.at(0).blend, MapBlend::normal);
    EXPECT_EQ(map.layers.at(1).blend, MapBlend::additive);
    EXPECT_EQ(map.layers.at(2).blend, MapBlend::multiply);
    EXPECT_EQ(map.layers.at(3).blend, MapBlend::screen);
}

TEST(Tiled, AnAnimationStopsOnAFrameThatLastsNoTime) {
    const TileMap map = map_fixture("tmx/cave.tmx", map_edit("tmx/sets/ground.tsx", R"(duration="250"/>)",
                                                             R"(duration="0"/><frame tileid="0" duration="9"/>)"));
    const Clip& clip = map.sheet.clip(map.info(Tile(1)).clip);
    EXPECT_EQ(frame_at(clip, to_time(99ms)), 1);
    EXPECT_EQ(frame_at(clip, to_time(100ms)), 2);
    EXPECT_EQ(frame_at(clip, to_time(10s)), 2);
}

TEST(Tiled, CollisionShapesFollowAnIsometricTilesetsGrid) {
    const TileMap map =
        map_fixture("tmx/cave.tmx", map_edit("tmx/sets/ground.tsx", "<tileoffset",
                                             "<grid orientation='isometric' width='2' height='1'/><tileoffset"));
    // The grid's diamond fills the lower half of the picture, so its left corner is at (0, 1.5).
    const MapObject& shape = map.info(Tile(2)).shapes.at(0);
    EXPECT_EQ(shape.position, (Vec2{0, 1.5}));
    EXPECT_EQ(shape.points, (std::vector<Vec2>{{0, 0}, {2, 1}, {1, 1.5}, {-1, 0.5}}));
}

TEST(Tiled, APathInAPropertyStartsAtTheMapsFolder) {
    const auto read = [](const std::string& path) {
        const TileMap map = map_fixture("tmx/cave.tmx", map_edit("tmx/sets/ground.tsx", R"(type="int" value="9")",
                                                                 "type='file' value='" + path + "'"));
        return property_or<std::string>(map.info(Tile(2)).properties, "weight", "none");
    };
    EXPECT_EQ(read("step.wav"), "sets/step.wav");
    EXPECT_EQ(read("../../step.wav"), "../step.wav");
    EXPECT_EQ(read("/sounds/step.wav"), "/sounds/step.wav");
    EXPECT_EQ(read(""), "");
}

TEST(Tiled, HexagonsOfAnOddSizeLieAsFarApartAsInTiled) {
    const MapGrid grid{
        .cell = {15, 15}, .orientation = MapOrientation::hexagonal, .stagger_columns = true, .hex_side = 7};
    EXPECT_EQ(grid.box({2, 0}).low.x, 22);
}

TEST(Tiled, LineEndsMarksAndBackslashesChangeNothing) {
    const std::string text = replaced(replaced(std::string(tmx_fixture), "\n", "\r\n"), "sets/", "sets\\");
    const TileMap map = tmx_from("\xEF\xBB\xBF" + text);
    EXPECT_TRUE(same_frames(map.sheet, map_fixture("tmx/cave.tmx").sheet));
    EXPECT_EQ(map.properties, map_fixture("tmx/cave.tmx").properties);
    EXPECT_EQ(map.sheet.info.warnings, Names{});
}

TEST(BadMaps, EveryTruncationOfEveryFileIsRefused) {
    for (const auto& [name, level] :
         {std::pair{"tmx/cave.tmx", ""}, {"tmj/cave.tmj", ""}, {"ldtk/world.ldtk", "End"}}) {
        const TileMap whole = map_fixture(name, {}, {.level = level});
        for (const std::filesystem::path& file : whole.sheet.info.files) {
            const std::string& content = map_fixtures().at(file.generic_string());
            for (std::size_t size = 0; size + 1 < content.size() && !file.generic_string().starts_with("art"); ++size) {
                const Archive cut{{file.generic_string(), content.substr(0, size)}};
                try {
                    map_fixture(name, cut, {.level = level});
                    FAIL() << file << " loads from " << size << " bytes";
                } catch (const Error& error) {
                    ASSERT_NE(std::string(error.what()).find(file.generic_string() + ": "), std::string::npos)
                        << error.what();
                }
            }
        }
    }
}

} // namespace
} // namespace flipsheet::test
