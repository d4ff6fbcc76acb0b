#include "apps/cli/atlas_json.hpp"
#include "apps/cli/command.hpp"
#include "apps/cli/outputs.hpp"

#include <flipsheet/import/pack.hpp>

#include <iostream>

namespace flipsheet::tool {
namespace {

namespace fs = std::filesystem;

/// Loose images become one sheet, so that their numbered names become clips. A GIF is a sheet of its own.
std::vector<Sheet> load_all(const Arguments& arguments) {
    const LoadOptions options = arguments.load_options();
    std::vector<Sheet> sheets;
    std::vector<fs::path> images;
    for (const fs::path& input : arguments.inputs) {
        constexpr std::array extensions{".png", ".jpg", ".jpeg", ".bmp", ".tga"};
        const bool is_image =
            std::ranges::any_of(extensions, [&](const char* each) { return has_extension(input, each); });
        if (is_image && !arguments.has("cell")) {
            images.push_back(input);
        } else {
            sheets.push_back(load(input, options));
        }
    }
    if (!images.empty()) {
        sheets.push_back(load_images(images, options));
    }
    return sheets;
}

void pack_inputs(const Arguments& arguments) {
    const fs::path out = arguments.path("out");
    if (!has_extension(out, ".json")) {
        throw UsageError("--out must end in .json");
    }
    const PackOptions defaults;
    const PackOptions options{.max_side = arguments.integer_or("max-size", defaults.max_side, 1, Limits{}.side),
                              .padding = arguments.integer_or("padding", defaults.padding, 0, 1024),
                              .extrude = arguments.integer_or("extrude", defaults.extrude, 0, 1024),
                              .trim = !arguments.has("no-trim")};
    const Sheet sheet = pack(load_all(arguments), options);
    show_warnings(sheet);

    Outputs outputs(out.parent_path(), sheet);
    const std::span<const Image> pages = sheet.atlas().pages();
    const auto progress = progress_of("writing");
    std::vector<fs::path> images;
    for (const Image& page : pages) {
        progress(images.size(), pages.size());
        images.push_back(out.stem() += pages.size() == 1 ? ".png" : concat("-", images.size(), ".png"));
        outputs.write(images.back(), page);
    }
    progress(images.size(), pages.size());
    outputs.write(out.filename(), atlas_json(sheet, images));
    outputs.commit();
    std::cout << path_text(out) << ": frames " << sheet.frame_count() << ", clips " << sheet.clips().size()
              << ", pages " << pages.size() << '\n';
}

} // namespace

Command pack_command() {
    return {.name = "pack",
            .usage = "INPUT... --out ATLAS.json",
            .summary = "Writes one trimmed, packed atlas as TexturePacker JSON and PNG.",
            .options = {{"out", "ATLAS.json", "The file to write; its images go beside it"},
                        {"max-size", "PX", "The longest side of a page (default: 4096)"},
                        {"padding", "PX", "Transparent pixels between frames (default: 2)"},
                        {"extrude", "PX", "Repeat each frame's edge outwards (default: 0)"},
                        {"no-trim", "", "Keep transparent borders"}},
            .takes_several_inputs = true,
            .run = pack_inputs};
}

} // namespace flipsheet::tool
