// fuzz_seeds FOLDER: writes the fixtures and some snapshots there, each into the corpus of its parser.

#include "import/fonts/font_fixtures.hpp"
#include "import/maps/map_fixtures.hpp"
#include "scene/combat_script.hpp"

#include <fstream>

int main(int argc, char** argv) {
    if (argc != 2) {
        return 2;
    }
    flipsheet::test::Archive files = flipsheet::test::fixtures();
    files.insert(flipsheet::test::font_fixtures().begin(), flipsheet::test::font_fixtures().end());
    files.insert(flipsheet::test::map_fixtures().begin(), flipsheet::test::map_fixtures().end());
    for (const auto& [compression, text] : flipsheet::test::packed_cells()) {
        files["tmx/packed " + compression] =
            flipsheet::test::tmx_around(flipsheet::test::packed_layer(compression, text));
    }
    // Only the input is mutated, so these seeds have their tilesets within them.
    files["tmx/whole"] =
        flipsheet::test::tmx_around(std::string(files["tmx/sets/ground.tsx"]).replace(0, 8, "<tileset firstgid='4'"));
    files["tmj/whole"] = R"({"type": "map", "width": 1, "height": 1, "tilewidth": 2, "tileheight": 2, "tilesets": [)" +
                         std::string(files["tmj/ground.tsj"]).replace(0, 1, R"({"firstgid": 1, )") + "]}";
    files["sheet_file/followed"] = R"json({"flipsheet": 1, "source": "json/b.png", "rects": "find",
        "import": {"key_colors": ["#41651b"]}, "clips": [{"name": "a", "frames": [0, "1 (lost)"]}],
        "art": {"frames": ["0000000100000002"], "names": ["0"], "in_doubt": [0],
        "lost": {"1 (lost)": "0000000300000000"}, "clips": {"default": [0]}}})json";
    for (const auto& [name, content] : files) {
        const std::filesystem::path file = std::filesystem::path(argv[1]) / name;
        std::filesystem::create_directories(file.parent_path());
        if (!(std::ofstream(file, std::ios::binary) << content)) {
            return 1;
        }
    }

    std::filesystem::create_directories(std::filesystem::path(argv[1]) / "webp");
    for (const char* colors : {"A", "ABC"}) {
        std::ofstream(std::filesystem::path(argv[1]) / "webp" / colors, std::ios::binary)
            << flipsheet::test::webp({3, 2}, colors);
    }

    std::filesystem::create_directories(std::filesystem::path(argv[1]) / "restore");
    for (const int rounds : {1, 30, 60, 100, 150, 250}) {
        flipsheet::Scene scene;
        flipsheet::test::CombatScript(scene, flipsheet::test::Script::pinned_seed).run(rounds);
        const std::vector<std::byte> snapshot = scene.snapshot();
        std::ofstream(std::filesystem::path(argv[1]) / "restore" / std::to_string(rounds), std::ios::binary)
            .write(reinterpret_cast<const char*>(snapshot.data()), std::ssize(snapshot));
    }
}
