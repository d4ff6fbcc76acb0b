#include "fuzz/harness.hpp"
#include "import/fixtures.hpp"

#include <flipsheet/core/error.hpp>
#include <flipsheet/import/pack.hpp>

#include <cstdlib>

namespace flipsheet::test {

int fuzz_load(std::string_view folder, std::string_view input, std::string_view mark) {
    if (input.substr(0, 64).find(mark) == std::string_view::npos) {
        return 0;
    }
    // Low limits keep each run quick, and are reached.
    static LoadOptions options =
        reading(fixtures(), {.limits = {.side = 256, .pixels = 1U << 16U, .frames = 256, .nesting = 12}});
    options.apply_scale = input.size() % 4 == 1;
    options.box_layers.assign(folder == "aseprite" && input.size() % 8 == 2 ? 1 : 0, "group");

    const std::string name = std::string(folder) + "/input";
    std::vector<Sheet> sheets;
    try {
        sheets.push_back(load(std::as_bytes(std::span(input)), name, options));
    } catch (const Error& error) {
        if (!std::string_view(error.what()).starts_with(name + ": ")) {
            std::abort();
        }
        return 0;
    }
    const Atlas& atlas = sheets[0].atlas();
    const Frame& last = atlas.frames().back();
    if (last.size.width * last.size.height <= 4096 && atlas.frames().size() <= 16) {
        const int frame = sheets[0].frame_count() - 1;
        if (letters(pack(sheets).atlas().image(frame)) != letters(atlas.image(frame))) {
            std::abort();
        }
    }
    return 0;
}

} // namespace flipsheet::test
