// fuzz_seeds FOLDER: writes the fixtures and some snapshots there, each into the corpus of its parser.

#include "import/fixtures.hpp"
#include "scene/script.hpp"

#include <fstream>

int main(int argc, char** argv) {
    if (argc != 2) {
        return 2;
    }
    for (const auto& [name, content] : flipsheet::test::fixtures()) {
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
        flipsheet::test::Script(scene, flipsheet::test::Script::pinned_seed).run(rounds);
        const std::vector<std::byte> snapshot = scene.snapshot();
        std::ofstream(std::filesystem::path(argv[1]) / "restore" / std::to_string(rounds), std::ios::binary)
            .write(reinterpret_cast<const char*>(snapshot.data()), std::ssize(snapshot));
    }
}
