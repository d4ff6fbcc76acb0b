// A folder or a list of images.

#include "atlas/atlas_data.hpp"
#include "core/assert.hpp"
#include "import/formats.hpp"
#include "sheet/grid_cells.hpp"

#include <algorithm>

namespace flipsheet::formats {

namespace fs = std::filesystem;

namespace {

struct ImageFile {
    fs::path path;
    std::string name;
};

/// Leaves out those that are the normal maps of others.
void drop_normal_maps(std::vector<ImageFile>& images, const std::string& suffix) {
    std::set<std::string> maps;
    for (const ImageFile& image : std::span(images).first(suffix.empty() ? 0 : images.size())) {
        maps.insert(std::string(image.name).insert(image.name.size() - image_extension(image.name).size(), suffix));
    }
    std::erase_if(images, [&maps](const ImageFile& image) { return maps.contains(image.name); });
}

void import_all(Importer& importer, std::vector<ImageFile> images) {
    drop_normal_maps(images, importer.options.normal_suffix);
    if (importer.options.strips) {
        for (const ImageFile& image : images) {
            import_uncut(importer, *at_place(path_text(image.path), [&] { return &importer.open(image.path); }),
                         image.name);
        }
        return;
    }
    importer.info.format = "loose";
    importer.expect_frames(images.size());
    std::vector<File*> files;
    std::map<const File*, int> uses;
    for (const ImageFile& image : images) {
        at_place(path_text(image.path), [&] { importer.measure(*files.emplace_back(&importer.open(image.path))); });
        ++uses[files.back()];
    }
    for (std::size_t i = 0; i < images.size(); ++i) {
        // Decoding frees a file, so one that is listed again is decoded through a view.
        File view{.path = images[i].path, .bytes = files[i]->bytes};
        File& file = --uses[files[i]] > 0 ? view : *files[i];
        Image picture = at_place(path_text(images[i].path), [&] { return importer.decode(file); });
        if (picture.premultiplied) {
            std::ranges::transform(picture.pixels, picture.pixels.begin(), straight_alpha);
        }
        const File* normals = importer.find_normal_map(images[i].path, {picture.width, picture.height});
        importer.add_picture(images[i].name, picture, importer.decode_normal_map(normals));
        importer.report_progress(i + 1, images.size());
    }
    importer.add_numbered_clips();
    if (!importer.has_clips()) {
        importer.add_default_clip();
    }
}

/// A file that is named as an image counts even if it is damaged, so that no frame goes missing in silence.
bool is_image(Importer& importer, const ImageFile& entry) {
    if (!image_extension(entry.name).empty()) {
        return true;
    }
    std::vector<std::byte> start;
    try {
        const std::uintmax_t size = regular_file_size(entry.path);
        start = read_start(entry.path, static_cast<std::size_t>(std::min<std::uintmax_t>(size, 64)));
    } catch (const Error& error) {
        importer.warn(concat(cite(entry.name), " was skipped: ", error.what()));
        return false;
    }
    const ImageFormat format = image_format(as_chars(start));
    if (format != ImageFormat::unknown && format != ImageFormat::tga && !entry.name.ends_with(".bak")) {
        return true;
    }
    const std::string_view kind = unread_image_format(as_chars(start));
    importer.warn(concat(cite(entry.name), " was skipped: it is ", kind.empty() ? "not an image" : kind));
    return false;
}

/// Takes a folder's own images or, if it has none, those of the folders within it.
void collect(Importer& importer, const ImageFile& folder, int depth, std::vector<ImageFile>& images) {
    check_nesting(depth, importer.limits);
    importer.info.files.push_back(folder.path);
    const std::size_t before = images.size();
    std::vector<ImageFile> folders;
    for (const std::string& name : SourceFiles::list(folder.path)) {
        ImageFile entry{folder.path / utf8_path(name), folder.name + name};
        std::error_code ignored;
        if (fs::is_directory(entry.path, ignored)) {
            folders.push_back({entry.path, entry.name + "/"});
        } else if (const auto is_entry =
                       [&](const fs::path& other) { return fs::equivalent(other, entry.path, ignored); };
                   std::ranges::none_of(importer.options.exclude, is_entry) && is_image(importer, entry)) {
            images.push_back(std::move(entry));
        }
    }
    importer.expect_frames(images.size());
    const bool has_own = images.size() > before;
    for (const ImageFile& inner : folders) {
        std::error_code ignored;
        if (has_own || fs::is_symlink(inner.path, ignored)) {
            importer.warn(concat("the folder ", cite(inner.name), " was skipped"));
        } else {
            collect(importer, inner, depth + 1, images);
        }
    }
}

} // namespace

void import_uncut(Importer& importer, File& image, std::string_view name) {
    importer.info.format = "strips";
    const int page = importer.add_page(image);
    const Size size = importer.page_size(page);
    name.remove_suffix(image_extension(name).size());
    importer.add_region(name,
                        {.page = page, .trimmed = {static_cast<double>(size.width), static_cast<double>(size.height)}});
}

Sheet cut_images(const Sheet& uncut, std::span<const Slicing> slicings, bool as_strips, const LoadOptions& options) {
    FLIPSHEET_ASSERT(slicings.size() == 1 || slicings.size() == uncut.frame_names().size());
    const Importer budget(options);
    SheetInfo info = uncut.info;
    info.format = as_strips ? "strips" : "grid";
    std::vector<Frame> frames;
    std::vector<std::string> names;
    std::vector<ClipDesc> clips;
    UniqueNames clip_names;
    for (std::size_t i = 0; i < uncut.frame_names().size(); ++i) {
        const std::string name = clip_names.claim(uncut.frame_names()[i]);
        const int page = uncut.atlas().frames()[i].page;
        const GridCells cells = at_place(cite(name), [&] {
            return cut_cells(uncut.atlas().pages()[page], slicings[std::min(i, slicings.size() - 1)], options.limits);
        });
        budget.expect_frames(frames.size() + cells.frames.size());
        if (!cells.warning.empty()) {
            info.warnings.push_back(concat(as_strips ? cite(name) + ": " : "", cells.warning));
        }
        ClipDesc& clip =
            clips.emplace_back(ClipDesc{.name = as_strips ? name : "default", .durations = {options.frame_duration}});
        for (const Frame& cell : cells.frames) {
            names.push_back(concat(as_strips ? name + "/" : "", clip.frames.size()));
            clip.frames.push_back(static_cast<int>(frames.size()));
            frames.emplace_back(cell).page = page;
        }
    }
    Sheet sheet(uncut.atlas().with_frames(std::move(frames)), std::move(names));
    sheet.info = std::move(info);
    for (ClipDesc& clip : clips) {
        sheet.add_clip(std::move(clip));
    }
    return sheet;
}

void import_images(Importer& importer, const std::vector<fs::path>& files) {
    // Names start below the folder that all share, so that "walk/1.png" and "run/1.png" stay apart.
    std::vector<ImageFile> images;
    images.reserve(files.size());
    std::string shared = path_text(files.front().lexically_normal());
    for (const fs::path& file : files) {
        const std::string& name = images.emplace_back(ImageFile{file, path_text(file.lexically_normal())}).name;
        shared.erase(std::ranges::mismatch(shared, name).in1, shared.end());
    }
    for (ImageFile& image : images) {
        image.name.erase(0, shared.rfind('/') + 1);
    }
    import_all(importer, std::move(images));
}

void import_folder(Importer& importer, const fs::path& folder) {
    std::error_code failure;
    if (const fs::directory_iterator probe(folder, failure); failure) {
        throw Error(ErrorCode::io, concat("cannot read it: ", failure.message()));
    }
    std::vector<ImageFile> images;
    collect(importer, {folder, ""}, 1, images);
    if (images.empty()) {
        const std::vector<std::string>& warnings = importer.info.warnings;
        throw Error(ErrorCode::io, concat("the folder has no images", warnings.empty() ? "" : "; " + warnings.front()));
    }
    import_all(importer, std::move(images));
}

} // namespace flipsheet::formats
