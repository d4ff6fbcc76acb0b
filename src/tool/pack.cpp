#include "import/spellings.hpp"
#include "tool/command.hpp"
#include "tool/json_text.hpp"
#include "tool/outputs.hpp"

#include <flipsheet/import/pack.hpp>

#include <iostream>

namespace flipsheet::tool {
namespace {

namespace fs = std::filesystem;
using namespace json;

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

std::string rect_object(const Rect& rect) {
    return object(
        {{"x", number(rect.x)}, {"y", number(rect.y)}, {"w", number(rect.width)}, {"h", number(rect.height)}});
}

std::string size_object(int width, int height) { return object({{"w", number(width)}, {"h", number(height)}}); }

std::string frame_object(const Sheet& sheet, std::size_t index) {
    const Frame& frame = sheet.atlas().frames()[index];
    const auto [width, height] = frame.size;
    // PixiJS reads "anchor", and most others "pivot".
    const std::string pivot =
        object({{"x", number(double{frame.pivot.x} / width)}, {"y", number(double{frame.pivot.y} / height)}});
    return object({{"filename", string(sheet.frame_names()[index])},
                   {"frame", rect_object(frame.rect)},
                   {"rotated", boolean(false)},
                   {"trimmed", boolean(frame.trimmed() != Rect{0, 0, width, height})},
                   {"spriteSourceSize", rect_object(frame.trimmed())},
                   {"sourceSize", size_object(width, height)},
                   {"pivot", pivot},
                   {"anchor", pivot},
                   {"index", std::to_string(index)}});
}

std::string own_data(const Sheet& sheet) {
    const Sampling sampling = sheet.atlas().sampling();
    std::vector<std::string> members{
        member("version", "1"),
        member("filter", string(formats::spelling_of(sampling.filter, formats::filter_spellings))),
        member("soft_edges", boolean(sampling.edge == Edge::soft))};
    std::ranges::move(clips_and_shapes(sheet, 3), std::back_inserter(members));
    return block("{}", members, 2);
}

/// One page is TexturePacker's hash, and several are a Phaser 3 multi-atlas.
std::string descriptor(const Sheet& sheet, const std::vector<fs::path>& images) {
    const bool is_hash = images.size() == 1;
    const std::span<const Frame> frames = sheet.atlas().frames();
    std::vector<std::vector<std::string>> by_page(images.size());
    for (std::size_t i = 0; i < frames.size(); ++i) {
        const std::string entry = frame_object(sheet, i);
        by_page[frames[i].page].push_back(is_hash ? member(sheet.frame_names()[i], entry) : entry);
    }
    const auto about = [&](std::size_t page) {
        const Image& image = sheet.atlas().pages()[page];
        const std::string scale = number(sheet.info.scale);
        return std::vector{member("image", string(path_text(images[page]))), member("format", string("RGBA8888")),
                           member("size", size_object(image.width, image.height)),
                           member("scale", is_hash ? string(scale) : scale)};
    };
    std::vector<std::string> textures;
    for (std::size_t page = 0; page < images.size() && !is_hash; ++page) {
        std::vector<std::string> members = about(page);
        members.push_back(member("frames", block("[]", by_page[page], 3)));
        textures.push_back(block("{}", members, 2));
    }
    const auto animation = [&](const Clip& clip) {
        return member(clip.name(),
                      array(each(clip.desc().frames, [&](int frame) { return string(sheet.frame_names()[frame]); })));
    };
    std::vector<std::string> meta = is_hash ? about(0) : std::vector<std::string>();
    meta.insert(meta.begin(), member("app", string("flipsheet")));
    meta.push_back(member("flipsheet", own_data(sheet)));
    return block("{}",
                 {is_hash ? member("frames", block("{}", by_page[0], 1)) : member("textures", block("[]", textures, 1)),
                  member("animations", block("{}", each(sheet.clips(), animation), 1)),
                  member("meta", block("{}", meta, 1))},
                 0) +
           "\n";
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
    outputs.write(out.filename(), descriptor(sheet, images));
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
