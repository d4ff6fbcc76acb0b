#pragma once

#include "import/importer.hpp"

#include <new>

namespace flipsheet::formats {

/// What loading a font or a map does around its `read`, which is given an `Importer` and the file, and returns
/// something with a `sheet`. It names the file in errors and warnings. Without `bytes`, the file is opened.
template <class Read>
auto load_file(const std::filesystem::path& path, std::optional<std::span<const std::byte>> bytes,
               const LoadOptions& options, Read read) {
    return at_place(path.empty() ? "(no name)" : path_text(path), [&] {
        try {
            Importer importer(options);
            File given{.path = path, .bytes = bytes ? as_chars(*bytes) : std::string_view()};
            auto loaded = read(importer, bytes ? given : importer.open(path));
            const std::string stem = to_utf8(path_text(path.stem()));
            loaded.sheet.name.insert(0, stem);
            for (std::string& warning : loaded.sheet.info.warnings) {
                warning.insert(0, stem + ": ");
            }
            return loaded;
        } catch (const std::bad_alloc&) {
            throw Error(ErrorCode::over_limit, "there is not enough memory to load it");
        }
    });
}

/// Refuses a file that is of none of the `expected` formats, and says as well as it can what it is instead.
[[noreturn]] inline void refuse_other(std::string_view text, std::string_view expected) {
    if (text.starts_with("version https://git-lfs")) {
        corrupt("it is a Git LFS pointer in place of the file; run `git lfs pull`");
    }
    if (trim(text).empty()) {
        corrupt("it is empty");
    }
    unsupported(concat("it is not ", expected));
}

} // namespace flipsheet::formats
