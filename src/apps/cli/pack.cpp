#include "apps/cli/atlas_json.hpp"
#include "apps/cli/command.hpp"
#include "apps/cli/outputs.hpp"

#include <flipsheet/import/pack.hpp>

#include <nlohmann/json.hpp>

#include <iostream>

namespace flipsheet::tool {
namespace {

namespace fs = std::filesystem;

fs::path page_name(const fs::path& out, std::size_t page, std::size_t pages) {
    return out.stem() += pages == 1 ? ".png" : concat("-", page, ".png");
}

/// The descriptor and the pages of an earlier `pack` to `out`; none if that file is not one of its own.
std::vector<fs::path> earlier_outputs(const fs::path& out) {
    std::error_code ignored;
    std::ifstream stream(fs::is_regular_file(out, ignored) ? out : fs::path(), std::ios::binary);
    const auto root = nlohmann::json::parse(stream, nullptr, false, true);
    if (!root.is_object() || !root.contains(nlohmann::json::json_pointer("/meta/flipsheet"))) {
        return {};
    }
    std::vector<fs::path> files{out};
    const auto pages = root.value("textures", nlohmann::json::array({root["meta"]}));
    for (std::size_t page = 0; pages.is_array() && page < pages.size(); ++page) {
        if (const fs::path name = page_name(out, page, pages.size());
            pages[page].contains("image") && pages[page]["image"] == path_text(name)) {
            files.push_back(out.parent_path() / name);
            files.insert(files.end(), pages[page].count("normalMap"), out.parent_path() / normal_map_name(name));
        }
    }
    return files;
}

bool is_among(const std::vector<fs::path>& files, const fs::path& file) {
    std::error_code ignored;
    return std::ranges::any_of(files, [&](const fs::path& other) { return fs::equivalent(other, file, ignored); });
}

/// Loose images, or strips, become one sheet, so that their names become clips. An animation is a sheet of its own.
std::vector<Sheet> load_all(const Arguments& arguments, const LoadOptions& options) {
    std::vector<Sheet> sheets;
    std::vector<fs::path> images;
    for (const fs::path& input : arguments.inputs) {
        constexpr std::array extensions{".png", ".jpg", ".jpeg", ".bmp", ".tga"};
        const bool is_image =
            std::ranges::any_of(extensions, [&](const char* each) { return has_extension(input, each); }) ||
            (has_extension(input, ".webp") && load(input, options).info.format == "image");
        if (!is_image || (arguments.cuts_images() && !options.strips)) {
            sheets.push_back(load(input, options));
        } else if (arguments.inputs.size() == 1 || !is_among(options.exclude, input)) { // As `*.png` would find.
            images.push_back(input);
        }
    }
    if (!images.empty() || sheets.empty()) {
        sheets.push_back(load_images(images, options));
    }
    return sheets;
}

void check_loadable(const fs::path& out, const Sheet& sheet, std::size_t bytes, const Limits& limits) {
    std::uint64_t pixels = 0;
    for (const Image& page : sheet.atlas().pages()) {
        pixels += page.pixels.size() * (sheet.atlas().normals() ? 2 : 1);
    }
    if (bytes > limits.descriptor_bytes || sheet.frame_names().size() > limits.frames || pixels > limits.pixels) {
        throw Error(ErrorCode::over_limit,
                    concat(path_text(out), ": with ", bytes, " descriptor_bytes, ", sheet.frame_count(), " frames and ",
                           pixels,
                           " pixels it would be over the limits of `load`; pack less, or raise them with --limit"));
    }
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
    LoadOptions loading = arguments.load_options();
    const std::vector<fs::path>& earlier = loading.exclude = earlier_outputs(out);
    const Sheet sheet = pack(load_all(arguments, loading), options);
    show_warnings(sheet);

    Outputs outputs(out.parent_path(), sheet);
    const std::span<const Image> pages = sheet.atlas().pages();
    const auto progress = progress_of("writing");
    std::vector<fs::path> images;
    for (const Image& page : pages) {
        progress(images.size(), pages.size());
        images.push_back(page_name(out, images.size(), pages.size()));
        outputs.write(images.back(), page);
        if (const std::optional<Atlas> normals = sheet.atlas().normals()) {
            outputs.write(normal_map_name(images.back()), normals->pages()[images.size() - 1]);
        }
    }
    progress(images.size(), pages.size());
    const std::string descriptor = atlas_json(sheet, images);
    check_loadable(out, sheet, descriptor.size(), loading.limits);
    outputs.write(out.filename(), descriptor);
    outputs.commit_replacing(earlier);
    if (sheet.atlas().palette().width > 0) {
        std::cerr << "flipsheet: warning: " << path_text(out)
                  << ": the palette was not written; name it in a sheet file whose source is this atlas\n";
    }
    if (pages.size() > 1) {
        std::cerr << "flipsheet: warning: " << path_text(out)
                  << ": Phaser reads an atlas of several pages, but PixiJS does not; for that, raise --max-size\n";
    }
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
