// Reads the files that make_files.py wrote, each of which needs another of flipsheet's dependencies.

#include <flipsheet/flipsheet.hpp>
#include <flipsheet/import/map.hpp>

#include <cstdio>
#include <filesystem>
#include <stdexcept>

namespace {

void expect(bool holds, const char* what) {
    if (!holds) {
        throw std::runtime_error(what);
    }
}

} // namespace

int main(int argc, char** argv) try {
    expect(argc == 2, "usage: reader FOLDER");
    const std::filesystem::path folder = argv[1];
    expect(flipsheet::load(folder / "fox.json").find_frame("walk_down_0") == 8, "the JSON was read wrongly");
    expect(flipsheet::load(folder / "three.gif").atlas().frames().size() == 3, "the GIF was read wrongly");

    const flipsheet::TileMap map = flipsheet::load_map(folder / "map.tmx");
    const auto& tiles = map.layers.at(0).tiles;
    expect(tiles.at({0, 0}).frame() == 1 && tiles.at({1, 0}) == flipsheet::Tile{} && tiles.at({2, 0}).frame() == 0,
           "the map was read wrongly");
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
