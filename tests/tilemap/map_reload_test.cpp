#include "support/scratch.hpp"
#include "tilemap/small_maps.hpp"

#include <flipsheet/assets/assets.hpp>

namespace flipsheet::test {
namespace {

TEST(MapReload, FollowsEveryFileKeepsChangedTilesAndSurvivesABadSave) {
    const Scratch folder;
    const auto save_map = [&](const std::string& cells) {
        return folder.write("level.tmx", R"(<map width="3" height="1" tilewidth="2" tileheight="2">
            <tileset firstgid="1" source="set.tsx"/><layer name="ground"><data encoding="csv">)" +
                                             cells + "</data></layer></map>");
    };
    const std::string tileset =
        R"(<tileset name="set" tilewidth="2" tileheight="2"><image source="art.png"/></tileset>)";
    folder.write("set.tsx", tileset);
    save_png(filled(4, 2, red), folder / "art.png");
    Scene scene;
    Assets assets(scene);
    MapView view = assets.load_map(save_map("1,1,0"));
    EXPECT_EQ(assets.load_map(folder / "./level.tmx").sheet(), view.sheet());
    view.set_tile("ground", {0, 0}, Tile(1));
    EXPECT_TRUE(assets.reload().empty());

    save_map("1, 0, 2");
    EXPECT_EQ(assets.reload().at(0).sheet, view.sheet());
    const auto row = [&] {
        return std::vector{view.tile("ground", {0, 0}), view.tile("ground", {1, 0}), view.tile("ground", {2, 0})};
    };
    const std::vector expected{Tile(1), Tile(), Tile(1)};
    EXPECT_EQ(row(), expected);

    folder.write("set.tsx", "<tileset");
    EXPECT_TRUE(assets.reload().at(0).error);
    EXPECT_EQ(row(), expected);
    EXPECT_TRUE(scene.pick({5, 1}));
    folder.write("set.tsx", tileset);
    EXPECT_FALSE(assets.reload().at(0).error);

    save_png(filled(40, 20, blue), folder / "art.png");
    EXPECT_FALSE(assets.reload().at(0).error);
    EXPECT_EQ(scene.sheet(view.sheet()).atlas().pixel(1, {}), blue);
    EXPECT_EQ(row(), expected);
    EXPECT_EQ(scene.size(), 1U);
}

} // namespace
} // namespace flipsheet::test
