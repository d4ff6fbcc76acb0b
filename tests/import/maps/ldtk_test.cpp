#include "import/maps/map_helpers.hpp"

namespace flipsheet::test {
namespace {

TileMap ldtk_level(const std::string& level, const Archive& changed = {}) {
    return map_fixture("ldtk/world.ldtk", changed, {.level = level});
}

Archive ldtk_edit(std::string_view from, std::string_view to) { return map_edit("ldtk/world.ldtk", from, to); }

TEST(Ldtk, ALevelHasItsBackgroundAndFields) {
    const TileMap map = ldtk_level("Start");
    EXPECT_EQ(map.sheet.name, "world/Start");
    EXPECT_EQ(map.sheet.info.warnings, Names{});
    EXPECT_EQ(map.area, (Rect{0, 0, 6, 2}));
    EXPECT_EQ(map.cells, (Rect{0, 0, 3, 1}));
    EXPECT_EQ(map.levels.at(map.level).area, (Rect{64, -8, 6, 2}));
    EXPECT_EQ(map.properties, (MapProperties{{"fog", "Array<Color>", {}, {{.value = Color{255, 0, 0}}, {}}}}));
    const MapLayer& background = map.layers.at(0);
    EXPECT_EQ(picture(map.sheet, background.image.value().frame), "BC");
    EXPECT_EQ(background.image->scale, (Vec2{2, 3}));
    EXPECT_EQ(background.offset, (Vec2{1, 0}));
}

TEST(Ldtk, TilesThatLieOnOthersAreStackedInOrder) {
    const TileMap map = ldtk_level("Start");
    const MapLayer& walls = map.layers.at(1);
    EXPECT_EQ(walls.tiles.at({0, 0}), Tile(0, {.x = true}));
    EXPECT_EQ(walls.tiles.at({1, 0}), Tile()); // A tile that is off the grid came first, and reaches into it.
    EXPECT_EQ(walls.tiles.at({2, 0}), Tile(2));
    EXPECT_EQ(walls.stacked, (std::vector<StackedTile>{
                                 {{0, 0}, Tile(1, {.y = true})}, {{0, 0}, Tile(2), {1, 0}, 0.5}, {{1, 0}, Tile(0)}}));
    EXPECT_EQ(picture(map.sheet, 2), "FF/FG");
    EXPECT_EQ(walls.opacity, 0.5);
    EXPECT_EQ(walls.offset, (Vec2{1, 0}));
    EXPECT_EQ(walls.parallax, (Vec2{0.75, 1}));
    EXPECT_EQ(property_or<std::string>(map.info(Tile(1)).properties, "data", ""), "slippery");
    EXPECT_TRUE(property_or(map.info(Tile(2)).properties, "Water", false));
}

TEST(Ldtk, ValuesAndEntitiesArePlainData) {
    const TileMap map = ldtk_level("Start");
    const MapLayer& walls = map.layers.at(1);
    EXPECT_EQ(walls.value_names.at(walls.values.at({0, 0})), "wall");
    EXPECT_EQ(walls.values.at({2, 0}), 1);
    const MapLayer& actors = map.layers.at(2);
    EXPECT_EQ(map.grid_of(actors).cell, (Size{1, 1}));
    EXPECT_FALSE(actors.visible);
    const MapObject& hero = actors.objects.at(0);
    EXPECT_EQ((Names{hero.id, hero.type, hero.tags.at(0)}), (Names{"e-1", "Hero", "actor"}));
    EXPECT_EQ((std::vector{hero.position, hero.size, hero.pivot}), (std::vector<Vec2>{{3, 2}, {2, 4}, {0.5, 1}}));
    EXPECT_EQ(picture(map.sheet, hero.tile.frame()), "AB.EE");
    EXPECT_EQ(property_or(hero.properties, "life", 0.0), 3);
    EXPECT_EQ(property_or(hero.properties.at(1).members, "cx", 0.0), 2);
}

TEST(Ldtk, ReadsALevelFromItsOwnFileWithAnAsepriteTileset) {
    const TileMap map = ldtk_level("a-2");
    EXPECT_EQ(picture(map.sheet, map.layers.at(0).tiles.at({0, 0}).frame()), "B");
    EXPECT_EQ(map.sheet.info.files,
              (std::vector<std::filesystem::path>{"ldtk/world.ldtk", "ldtk/world/End.ldtkl", "art/drawn.aseprite"}));
}

TEST(Ldtk, ALevelIsChosenByName) {
    EXPECT_TRUE(warns(ldtk_level("").sheet, "'Start', the first of 2"));
    EXPECT_TRUE(refused([] { return ldtk_level("Middle"); }, ErrorCode::unknown_name, {"'Middle'", "'Start', 'End'"}));
    const std::string worlds =
        replaced(replaced(std::string(ldtk_fixture), R"("levels")", R"("worlds": [{"identifier": "Sea", "levels")"),
                 R"(ldtkl"}])", R"(ldtkl"}]}])");
    EXPECT_EQ(ldtk_level("Sea/End", {{"ldtk/world.ldtk", worlds}}).sheet.name, "world/Sea/End");
}

TEST(Ldtk, FaultsAndOmissionsAreNamed) {
    const auto with = [](const char* from, const char* to) {
        return [=] { return ldtk_level("Start", ldtk_edit(from, to)); };
    };
    EXPECT_TRUE(refused(with("[4, 1]", "[5, 1]"), ErrorCode::corrupt, {"world.ldtk: line 24", "(5, 1)"}));
    EXPECT_TRUE(refused(with("value\": 3", "value\": \"x\""), ErrorCode::corrupt, {"must be a number"}));
    EXPECT_TRUE(refused(with("[2, 0, 1]", "[2, 0]"), ErrorCode::corrupt, {"2 values for the 3x1"}));
    EXPECT_TRUE(refused(with("DefUid\": 5", "DefUid\": 9"), ErrorCode::corrupt, {"uid 9"}));
    EXPECT_TRUE(refused(with("\"__cHei\": 1", "\"__cHei\": 16000000"), ErrorCode::over_limit, {"tiles"}));
    EXPECT_TRUE(refused([] { return map_fixture("ldtk/world/End.ldtkl"); }, ErrorCode::unsupported, {".ldtk file"}));
    EXPECT_TRUE(warns(with("\"../art/ground.png\"", "null")().sheet, "'Ground' has no image file"));
    EXPECT_TRUE(warns(with("tilesetUid\": 5", "tilesetUid\": 7")().sheet, "an entity has no picture"));
    EXPECT_TRUE(warns(with("0.25", "0.25, \"parallaxScaling\": true")().sheet, "not scaled"));
}

} // namespace
} // namespace flipsheet::test
