#include "import/apply_scale.hpp"
#include "import/formats.hpp"
#include "import/parse/tree.hpp"
#include "import/slice_frames.hpp"

#include <flipsheet/sheet/grid.hpp>

#include <new>

namespace fs = std::filesystem;

namespace flipsheet::formats {
namespace {

#if FLIPSHEET_HAS_IMPORTERS
/// `kind` is "map" or "font".
[[noreturn]] void refuse_other_kind(std::string_view kind) {
    unsupported(concat("it is a ", kind, ", which `load_", kind, "` reads"));
}

Sheet from_json(Importer& importer, const File& file, const Tree& tree) {
    if (is_sheet_file(file, tree.root())) {
        return import_sheet_file(importer, file, tree.root());
    }
    if (const Value& root = tree.root();
        root.kind() == Kind::object && !root["frames"] && !root["textures"] && (root["tilesets"] || root["levels"])) {
        refuse_other_kind("map");
    }
    refuse_other_skeletons(tree.root());
    (is_dragonbones(tree.root()) ? import_dragonbones : import_texturepacker)(importer, file, tree.root());
    return std::move(importer).finish();
}

Sheet from_text(Importer& importer, const File& file) {
    std::string text = importer.text_of(file);
    const std::string_view start = trim(text);
    // Godot's files may open with comments.
    if (start.starts_with("[gd_") || (start.starts_with(';') && start.find("\n[gd_") != std::string_view::npos)) {
        import_godot(importer, file, std::move(text));
    } else if (start.starts_with('<')) {
        const Tree tree = parse_xml(std::move(text), importer.limits);
        tree.root().warn_of_repeats(importer);
        const std::string_view tag = tree.root().key();
        if (tag == "map" || tag == "font") {
            refuse_other_kind(tag);
        }
        (tag == "plist" ? import_cocos : (tag == "spriter_data" ? import_spriter : import_starling))(importer, file,
                                                                                                     tree.root());
    } else if (!start.starts_with('{') && !(starts_as_json(start) && start.ends_with('}')) && is_libgdx(text)) {
        import_libgdx(importer, file, text);
    } else if (starts_as_json(start)) {
        return from_json(importer, file, parse_json(std::move(text), importer.limits));
    } else {
        refuse_unknown(file.bytes);
    }
    return std::move(importer).finish();
}

Sheet from_format(Importer& importer, const File& file) {
    if (file.bytes.starts_with("DBDT")) {
        unsupported("it is a binary DragonBones file, which is not supported; export it as JSON");
    }
    if (lower_case(path_text(file.path.extension())) == ".skel") {
        unsupported("it is a Spine skeleton, which is not supported; DragonBones JSON and Spriter SCML are");
    }
    if (!is_aseprite(file.bytes) && !is_gif(file.bytes)) {
        return from_text(importer, file);
    }
    (is_aseprite(file.bytes) ? import_aseprite : import_gif)(importer, file);
    return std::move(importer).finish();
}
#else
Sheet from_format(Importer& /*importer*/, const File& file) { refuse_unknown(file.bytes); }
#endif

bool has_grid(const LoadOptions& options) {
    return options.cell != Size{} || options.columns != 0 || options.rows != 0;
}

bool is_cut(const LoadOptions& options) { return has_grid(options) || !options.rects.empty() || options.find_frames; }

Slicing slicing_of(const LoadOptions& options) {
    if (int{has_grid(options)} + int{!options.rects.empty()} + int{options.find_frames} > 1) {
        throw Error(ErrorCode::invalid_argument, "give only one of a grid, rectangles and the finding of frames");
    }
    return has_grid(options)
               ? Slicing(Grid{options.cell, options.columns, options.rows, options.margin, options.spacing})
               : Slicing(options.rects);
}

Sheet from_image(Importer& importer, File& file) {
    const LoadOptions& options = importer.options;
    if (options.strips) {
        import_uncut(importer, file, path_text(file.path.filename()));
        return std::move(importer).finish();
    }
    const bool is_grid = is_cut(options);
    const Size size = importer.measure(file);
    const Slicing slicing = is_grid ? slicing_of(options) : Grid{.cell = size};
    // It is tried on a page without pixels, so that a bad one is refused before any are decoded.
    cut_cells({size.width, size.height}, slicing, options.limits);
    std::vector<Image> pages(1);
    pages[0] = importer.decode(file);
    auto [frames, warning] = cut_cells(pages[0], slicing, options.limits);
    if (!warning.empty()) {
        importer.warn(warning);
    }
    Sheet sheet(Atlas(std::move(pages), std::move(frames)),
                is_grid ? std::vector<std::string>() : std::vector{to_utf8(path_text(file.path.filename()))});
    if (const File* normals = importer.find_normal_map(file.path, size)) {
        sheet.set_normals({importer.decode_normal_map(normals)});
    }
    sheet.add_clip(
        {.name = "default", .frames = frames_in({0, sheet.frame_count() - 1}), .durations = {options.frame_duration}});
    sheet.info = std::move(importer.info);
    sheet.info.format = is_grid ? "grid" : "image";
    return sheet;
}

void warn_of_unused_options(Sheet& sheet, const LoadOptions& options) {
    SheetInfo& info = sheet.info;
    if (is_cut(options) && info.format != "grid" && info.format != "strips") {
        info.warnings.push_back(
            concat(has_grid(options) ? "the cell size was" : "the way of cutting frames was",
                   " ignored, since only a single image is read as a grid",
                   info.format == "loose" ? "; to cut each image into a clip, ask for strips" : ""));
    }
    const bool names_layers = !options.layers.empty() || !options.hidden_layers.empty() ||
                              !options.box_layers.empty() || !options.socket_layers.empty() ||
                              !options.normal_layers.empty();
    if (names_layers && info.format != "aseprite") {
        info.warnings.emplace_back("the choice of layers was ignored, since only Aseprite's own files have layers");
    }
    if (!options.normal_suffix.empty() && (info.format == "aseprite" || info.format == "gif")) {
        info.warnings.emplace_back("the suffix of normal maps was ignored, since the frames are on no image");
    }
    if ((options.pivot || !options.key_colors.empty()) && info.format == "sheet") {
        info.warnings.emplace_back("the pivot and the key colours were ignored, since a sheet file gives its own");
    }
    if (options.slices_as_frames && !info.format.starts_with("aseprite")) {
        info.warnings.emplace_back("no frames were made of slices, since only Aseprite's files have them");
    }
    if (!options.node.empty() && info.format != "godot" && sheet.skeleton() == nullptr) {
        info.warnings.emplace_back("the node was ignored, since only Godot's scenes and skeleton files have several");
    }
}

/// What every way of loading does around its `read`.
template <class Read>
Sheet load_with(const fs::path& place, const fs::path& name, const LoadOptions& options, Read read) {
    return at_place(place.empty() ? "(no name)" : path_text(place), [&] {
        try {
            if (options.strips && !is_cut(options)) {
                throw Error(ErrorCode::invalid_argument,
                            "strips need the size of a cell, or the columns and rows, or another way to cut them");
            }
            Importer importer(options);
            Sheet sheet = read(importer);
            if (sheet.info.format == "strips") {
                sheet = cut_images(sheet, std::array{slicing_of(options)}, true, options);
            }
            sheet = apply_options(std::move(sheet), options);
            sheet.name =
                to_utf8(path_text(sheet.info.format == "sheet" && name.extension() == ".sheet" ? name.stem() : name));
            // Each begins with the file's name, less its extensions. Those of several images name their own files.
            const std::string file = to_utf8(path_text(place.filename()));
            const bool is_several = sheet.info.format == "loose" || sheet.info.format == "strips";
            for (std::string& warning : sheet.info.warnings) {
                warning.insert(0, is_several ? "" : file.substr(0, file.find('.', 1)) + ": ");
            }
            return sheet;
        } catch (const std::bad_alloc&) {
            throw Error(ErrorCode::over_limit, "there is not enough memory to load it");
        }
    });
}

fs::path name_of_folder(const fs::path& folder) {
    std::error_code ignored;
    return fs::absolute(folder / ".", ignored).lexically_normal().parent_path().filename();
}

} // namespace

Sheet read_any_file(Importer& importer, File& file) {
    if constexpr (has_webp) {
        if (is_webp(file.bytes) && !is_cut(importer.options) && webp_header(file.bytes, importer.limits).animated) {
            import_webp(importer, file);
            return std::move(importer).finish();
        }
    }
    if (image_format(file.bytes) != ImageFormat::unknown || !unread_image_format(file.bytes).empty() ||
        (has_importers && is_gif(file.bytes) && is_cut(importer.options))) {
        return from_image(importer, file);
    }
    return from_format(importer, file);
}

Sheet apply_options(Sheet sheet, const LoadOptions& options) {
    if (options.slices_as_frames && sheet.info.format.starts_with("aseprite")) {
        sheet = frames_from_slices(sheet, options);
    }
    warn_of_unused_options(sheet, options);
    if (options.pivot && sheet.info.format != "sheet") {
        sheet.set_pivot(*options.pivot);
        sheet.info.frames_with_pivots = frames_in({0, sheet.frame_count() - 1});
    }
    if (options.apply_scale && sheet.info.scale != 1) {
        return apply_scale(sheet, options);
    }
    return sheet;
}

void refuse_unknown(std::string_view bytes) {
    if (bytes.starts_with("version https://git-lfs")) {
        corrupt("it is a Git LFS pointer in place of the file; run `git lfs pull`");
    }
    if (trim(bytes).starts_with("images {") || trim(bytes).starts_with("animations {")) {
        unsupported("it is a Defold atlas, which is not supported; load the folder of its images");
    }
    if (trim(bytes).find('\r') != std::string_view::npos && bytes.find('\n') == std::string_view::npos) {
        unsupported("its lines end in a carriage return alone; save it with LF or CRLF line ends");
    }
    if (trim(bytes).empty()) {
        corrupt("it is empty");
    }
    unsupported(
        has_importers
            ? "it is in none of the formats that flipsheet reads: sheet files, Aseprite, TexturePacker JSON, libGDX, "
              "Starling, Cocos, Godot, DragonBones JSON, Spriter SCML, GIF, PNG, JPEG, BMP and TGA"
            : "it is not a PNG, JPEG, BMP or TGA image, and other formats need flipsheet to be built "
              "with FLIPSHEET_IMPORT=ON");
}

} // namespace flipsheet::formats

namespace flipsheet {

Sheet load(const fs::path& file, const LoadOptions& options) {
    std::error_code ignored;
    if (!options.read && fs::is_directory(file, ignored)) {
        return formats::load_with(file, formats::name_of_folder(file), options, [&](formats::Importer& importer) {
            import_folder(importer, file);
            return std::move(importer).finish();
        });
    }
    return formats::load_with(file, file.stem(), options, [&](formats::Importer& importer) {
        return formats::read_any_file(importer, importer.open(file));
    });
}

Sheet load(std::span<const std::byte> bytes, const fs::path& name, const LoadOptions& options) {
    formats::File file{.path = name, .bytes = as_chars(bytes)};
    return formats::load_with(name, name.stem(), options,
                              [&](formats::Importer& importer) { return formats::read_any_file(importer, file); });
}

Sheet load_images(const std::vector<fs::path>& files, const LoadOptions& options) {
    if (files.empty()) {
        throw Error(ErrorCode::invalid_argument, "the list of images is empty");
    }
    const fs::path folder = files.front().parent_path();
    const fs::path name = options.read ? folder.filename() : formats::name_of_folder(folder);
    return formats::load_with(options.strips ? "strips" : "loose images", name, options,
                              [&](formats::Importer& importer) {
                                  import_images(importer, files);
                                  return std::move(importer).finish();
                              });
}

} // namespace flipsheet
