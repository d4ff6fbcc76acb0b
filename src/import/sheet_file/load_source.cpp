// Finding, loading and cutting the art that a sheet file points at.

#include "import/formats.hpp"
#include "import/sheet_file/sheet_file.hpp"

namespace flipsheet::formats {

namespace fs = std::filesystem;

namespace {

LoadOptions options_for_source(const SheetFile& desc, const LoadOptions& host) {
    LoadOptions options = desc.import;
    options.frame_duration = desc.frame_duration(host);
    options.read = host.read;
    options.progress = host.progress;
    options.limits = host.limits;
    options.exclude = host.exclude;
    options.strips = desc.is_cut();
    return options;
}

Sheet read_listed_images(Importer& importer, const SheetFile& desc, const fs::path& folder) {
    std::vector<fs::path> images;
    for (const SourceEntry& source : desc.sources) {
        desc.at_line(source.line, [&] {
            if (importer.options.strips && !desc.grid && !desc.rects && !source.grid) {
                corrupt(concat("the strip ", cite(source.path), " has no grid, and nor has the sheet"));
            }
            images.push_back(importer.find(source.path, folder).path);
        });
    }
    return desc.at_line(desc.sources.front().line, [&] {
        import_images(importer, images);
        return std::move(importer).finish();
    });
}

Sheet read_only_source(Importer& importer, const SheetFile& desc, const fs::path& folder) {
    std::string named = desc.sources.front().path;
    std::ranges::replace(named, '\\', '/');
    std::error_code ignored;
    if (const fs::path path = folder / utf8_path(named);
        importer.on_disk() && !named.starts_with("//") && fs::is_directory(path, ignored)) {
        at_place(path_text(path), [&] { import_folder(importer, path); });
        return std::move(importer).finish();
    }
    File& file = importer.find(named, folder);
    if (std::ranges::count(importer.referrers, file.path.lexically_normal()) > 0) {
        corrupt(concat(cite(named), " is a source of itself"));
    }
    if (!desc.is_cut()) {
        return at_place(path_text(file.path), [&] { return read_any_file(importer, file); });
    }
    if (image_format(file.bytes) == ImageFormat::unknown && unread_image_format(file.bytes).empty() &&
        !is_gif(file.bytes) && !is_webp(file.bytes)) {
        corrupt(concat(cite(named), " is not a plain image, so it cannot be cut by a grid"));
    }
    import_uncut(importer, file, path_text(file.path.filename()));
    importer.info.format = "grid";
    return std::move(importer).finish();
}

} // namespace

Sheet load_source(const SheetFile& desc, const fs::path& file, const LoadOptions& host,
                  const std::vector<fs::path>& referrers) {
    LoadOptions options = options_for_source(desc, host);
    Importer importer(options);
    importer.referrers = referrers;
    importer.referrers.push_back(file.lexically_normal());
    check_nesting(static_cast<int>(importer.referrers.size()), options.limits);

    std::optional<Image> palette;
    if (desc.palette) {
        desc.at_line(desc.palette->line, [&] {
            const File& found = importer.find(desc.palette->path, file.parent_path());
            File view{.path = found.path, .bytes = found.bytes}; // Decoding frees a file, and it may be a source too.
            at_place(path_text(found.path), [&] {
                importer.measure(view);
                const std::vector<Color> keys = std::exchange(options.key_colors, {}); // They are for the art alone.
                palette = importer.decode(view);
                options.key_colors = keys;
            });
            options.exclude.push_back(found.path); // It is no frame, even if it lies among them.
        });
    }
    const int line = desc.sources.front().line;
    Sheet sheet = desc.source_is_list
                      ? read_listed_images(importer, desc, file.parent_path())
                      : desc.at_line(line, [&] { return read_only_source(importer, desc, file.parent_path()); });
    sheet = desc.at_line(line, [&] { return apply_options(std::move(sheet), options); });
    if (palette) {
        sheet.set_palette(std::move(*palette));
    }
    return sheet;
}

Sheet cut_source(const SheetFile& desc, const Sheet& source, const LoadOptions& host) {
    if (!desc.is_cut()) {
        return source;
    }
    const Slicing shared =
        desc.rects ? Slicing(std::vector<Rect>(*desc.rects)) : Grid{desc.grid.value_or(Lined<Grid>{})};
    std::vector<Slicing> slicings;
    for (const SourceEntry& entry : desc.sources) {
        slicings.push_back(entry.grid ? *entry.grid : shared);
    }
    const int line = desc.rects ? desc.rects->line : (desc.grid ? desc.grid->line : desc.sources.front().line);
    return desc.at_line(line, [&] {
        return cut_images(source, slicings, source.info.format == "strips",
                          {.frame_duration = desc.frame_duration(host), .limits = host.limits});
    });
}

} // namespace flipsheet::formats
