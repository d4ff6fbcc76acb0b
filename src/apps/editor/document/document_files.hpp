#pragma once

// Which sheet file belongs to some art, and the paths in it.

#include "import/sheet_file/sheet_file.hpp"

namespace flipsheet::tool {

/// The path with ".sheet.json" added, unless it ends in ".json".
std::filesystem::path with_sheet_extension(std::filesystem::path file);
/// Absolute, and without ".." or a slash at the end.
std::filesystem::path whole_path(const std::filesystem::path& path);
/// How a sheet file in that folder names a file. Both are whole paths.
std::string path_from(const std::filesystem::path& folder, const std::filesystem::path& file);
/// Makes the paths of a file in one folder right for a file in another.
void move_paths(formats::SheetFile& desc, const std::filesystem::path& from, const std::filesystem::path& to);

/// Nothing if there is no such file. Throws `Error`.
std::optional<std::string> content_on_disk(const std::filesystem::path& file, const Limits& limits);
/// Nothing if there is no such file, or it is of another format. Throws `Error`.
std::optional<formats::SheetFile> sheet_file_at(const std::filesystem::path& file, const Limits& limits);
/// The hidden file beside a sheet file that holds the changes to it which have not been saved.
std::filesystem::path unsaved_copy_of(const std::filesystem::path& file);
/// Nothing if that cannot be read.
std::optional<formats::SheetFile> unsaved_work_of(const std::filesystem::path& file, const Limits& limits);

/// What the editor is to open.
struct Opening {
    std::filesystem::path file;
    formats::SheetFile wanted; ///< The art and the options that were given, with paths from that file.
    bool is_saved = false;     ///< The file exists, and is for that art or for some of its strips.
};

/// The sheet file itself, if that is the input. For art, it is the one beside it; or a new name, if that one is for
/// other art or other options.
Opening find_sheet_file(const std::vector<std::filesystem::path>& inputs, const LoadOptions& options);

} // namespace flipsheet::tool
