// fuzz_seeds FOLDER: writes the fixtures there, each into the corpus of its parser.

#include "import/fixtures.hpp"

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
}
