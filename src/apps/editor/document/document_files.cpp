#include "apps/editor/document/document_files.hpp"

#include "apps/editor/document/sheet_file_text.hpp"
#include "core/files.hpp"

namespace flipsheet::tool {

namespace fs = std::filesystem;
using formats::SheetFile;

namespace {

/// Beside the art, without an extension. That of a folder lies outside it, and that of several images is named after
/// theirs.
fs::path stem_for_art(const std::vector<fs::path>& inputs) {
    const fs::path first = whole_path(inputs.front());
    std::error_code ignored;
    if (inputs.size() > 1) {
        return first.parent_path() / first.parent_path().filename();
    }
    return first.parent_path() / (fs::is_directory(first, ignored) ? first.filename() : first.stem());
}

SheetFile describe_art(const std::vector<fs::path>& inputs, const fs::path& folder, const LoadOptions& options) {
    SheetFile desc{.source_is_list = inputs.size() > 1 || (options.strips && !fs::is_directory(inputs.front())),
                   .import = options};
    for (const fs::path& input : inputs) {
        desc.sources.push_back({path_from(folder, whole_path(input))});
    }
    if (options.frame_duration != LoadOptions{}.frame_duration) {
        desc.frame_ms = std::chrono::duration<double, std::milli>(options.frame_duration).count();
    }
    if (options.cell != Size{} || options.columns != 0) {
        desc.grid = {Grid{options.cell, options.columns, options.rows, options.margin, options.spacing}};
    }
    if (options.find_frames || !options.rects.empty()) {
        desc.rects = {options.rects};
    }
    desc.pivot = options.pivot;
    desc.import = formats::parse_sheet_file(sheet_file_text(desc), options.limits).import; // Only what is stored.
    return desc;
}

/// Whether all the sources of one are among those of the other.
bool is_for_part_of(const SheetFile& part, const SheetFile& whole) {
    return std::ranges::all_of(part.sources, [&](const formats::SourceEntry& source) {
        return std::ranges::count(whole.sources, source.path, &formats::SourceEntry::path) > 0;
    });
}

/// Whether a sheet file is for the same art, or for more or fewer of the same strips.
bool is_for(const SheetFile& saved, const SheetFile& wanted) {
    return saved.source_is_list == wanted.source_is_list &&
           (is_for_part_of(saved, wanted) || is_for_part_of(wanted, saved));
}

bool has_options(const SheetFile& desc) {
    return sheet_file_text(desc) != sheet_file_text({.sources = desc.sources, .source_is_list = desc.source_is_list});
}

} // namespace

fs::path with_sheet_extension(fs::path file) { return file.extension() == ".json" ? file : file += ".sheet.json"; }

fs::path whole_path(const fs::path& path) {
    std::error_code ignored;
    const fs::path whole = fs::absolute(path, ignored).lexically_normal();
    return whole.has_filename() ? whole : whole.parent_path();
}

std::string path_from(const fs::path& folder, const fs::path& file) {
    std::error_code ignored;
    // ".." leads out of the folder that a link points at, so links are followed first.
    const fs::path inside = file.lexically_relative(folder);
    const bool goes_up = inside.empty() || *inside.begin() == "..";
    const fs::path relative = goes_up ? fs::proximate(file.parent_path(), folder, ignored) / file.filename() : inside;
    return path_text(relative.lexically_normal());
}

void move_paths(SheetFile& desc, const fs::path& from, const fs::path& to) {
    const auto move = [&](std::string& path) {
        std::ranges::replace(path, '\\', '/');
        path = utf8_path(path).is_absolute() ? path : path_from(to, from / utf8_path(path));
    };
    if (from == to) {
        return;
    }
    std::ranges::for_each(desc.sources, move, &formats::SourceEntry::path);
    if (desc.palette) {
        move(desc.palette->path);
    }
}

std::optional<std::string> content_on_disk(const fs::path& file, const Limits& limits) {
    std::error_code ignored;
    if (!fs::exists(file, ignored)) {
        return std::nullopt;
    }
    return at_place(path_text(file), [&] { return std::string(as_chars(read_file(file, limits.descriptor_bytes))); });
}

std::optional<SheetFile> sheet_file_at(const fs::path& file, const Limits& limits) {
    std::error_code ignored;
    return fs::exists(file, ignored) ? at_place(path_text(file), [&] { return formats::read_sheet_file(file, limits); })
                                     : std::nullopt;
}

fs::path unsaved_copy_of(const fs::path& file) {
    return file.parent_path() / ((fs::path(".") += file.filename()) += ".unsaved");
}

std::optional<SheetFile> unsaved_work_of(const fs::path& file, const Limits& limits) {
    try {
        return sheet_file_at(unsaved_copy_of(file), limits);
    } catch (const Error&) {
        return std::nullopt;
    }
}

Opening find_sheet_file(const std::vector<fs::path>& inputs, const LoadOptions& options) {
    if (std::optional<SheetFile> own =
            inputs.size() == 1 ? sheet_file_at(inputs.front(), options.limits) : std::nullopt) {
        return {whole_path(inputs.front()), std::move(*own), true};
    }
    const fs::path stem = stem_for_art(inputs);
    const SheetFile wanted = describe_art(inputs, stem.parent_path(), options);
    for (int number = 1;; ++number) {
        const fs::path file = fs::path(stem) += (number > 1 ? concat("-", number) : "") + ".sheet.json";
        if (std::error_code ignored; fs::exists(file, ignored)) {
            const std::optional<SheetFile> saved = sheet_file_at(file, options.limits);
            if (saved && is_for(*saved, wanted) && !has_options(wanted)) {
                return {file, wanted, true};
            }
        } else if (const auto unsaved = unsaved_work_of(file, options.limits); !unsaved || is_for(*unsaved, wanted)) {
            return {file, wanted};
        }
    }
}

} // namespace flipsheet::tool
