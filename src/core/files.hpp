#pragma once

// Reading and writing whole files. It is all inline, so that the tool can use it beside a shared library.

#include "core/concat.hpp"

#include <flipsheet/core/error.hpp>

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <span>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>
#include <vector>

namespace flipsheet {

/// A path as UTF-8, whatever the platform's own encoding.
inline std::string path_text(const std::filesystem::path& path) {
    const std::u8string text = path.generic_u8string();
    return {text.begin(), text.end()};
}

inline std::filesystem::path utf8_path(std::string_view text) { return std::u8string(text.begin(), text.end()); }

inline std::string_view as_chars(std::span<const std::byte> bytes) noexcept {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

/// Runs `work`, and puts `place` before the message of any `Error` that it throws.
template <class Work> auto at_place(std::string_view place, Work work) -> decltype(work()) {
    try {
        return work();
    } catch (const Error& error) {
        throw error.at(place);
    }
}

/// For one of the `Limits`, which the caller may raise. `name` is that of its member.
inline Error over_own_limit(std::string_view name, const auto&... cause) {
    return {ErrorCode::over_limit,
            concat(cause..., "; raise `", name, "` in the load's limits, or with the tool's --limit")};
}

/// Devices and pipes are refused, since they may never end.
inline std::uintmax_t regular_file_size(const std::filesystem::path& file) {
    std::error_code failure;
    const std::filesystem::file_status status = std::filesystem::status(file, failure);
    if (!failure && !is_regular_file(status)) {
        throw Error(ErrorCode::io, is_directory(status) ? "it is a folder, not a file" : "it is not a regular file");
    }
    const std::uintmax_t size = std::filesystem::file_size(file, failure);
    if (failure) {
        throw Error(ErrorCode::io, concat("cannot read it: ", failure.message()));
    }
    return size;
}

/// The first `count` bytes, which must exist. Errors leave it to the caller to name the file.
inline std::vector<std::byte> read_start(const std::filesystem::path& file, std::size_t count) {
    std::vector<std::byte> bytes(count);
    std::ifstream stream(file, std::ios::binary);
    if (!stream.read(reinterpret_cast<char*>(bytes.data()), static_cast<std::streamsize>(count))) {
        throw Error(ErrorCode::io, stream.is_open() ? "cannot read all of it" : "cannot open it");
    }
    return bytes;
}

inline void check_file_size(std::uintmax_t size, std::size_t most) {
    if (size > most) {
        throw Error(ErrorCode::over_limit, concat("its ", size, " bytes are over the limit of ", most));
    }
}

inline std::vector<std::byte> read_file(const std::filesystem::path& file, std::size_t most) {
    const std::uintmax_t size = regular_file_size(file);
    check_file_size(size, most);
    return read_start(file, static_cast<std::size_t>(size));
}

/// Files for one folder, which appear there only once all of them have been written.
class StagedFiles {
public:
    explicit StagedFiles(std::filesystem::path folder) : folder_(std::move(folder)) {
        // Creating a folder is atomic, so no other writer can get the same one.
        std::error_code failure;
        for (int attempt = 0; stage_.empty(); ++attempt) {
            std::filesystem::path candidate = folder_ / concat(".flipsheet-", attempt);
            if (std::filesystem::create_directory(candidate, failure)) {
                stage_ = std::move(candidate);
            } else if (failure && failure != std::errc::file_exists) {
                throw Error(ErrorCode::io,
                            concat("cannot write in the folder '", path_text(folder_.empty() ? "." : folder_),
                                   "': ", failure.message()));
            }
        }
    }
    StagedFiles(const StagedFiles&) = delete;
    StagedFiles& operator=(const StagedFiles&) = delete;
    ~StagedFiles() {
        std::error_code ignored;
        std::filesystem::remove_all(stage_, ignored);
    }

    /// Where to write the file that is to get this name.
    std::filesystem::path add(const std::filesystem::path& name) {
        std::error_code ignored;
        const std::filesystem::file_status status = std::filesystem::status(folder_ / name, ignored);
        if (exists(status) && !is_regular_file(status)) {
            throw Error(ErrorCode::io, concat("cannot replace '", path_text(name), "', which is not a regular file"));
        }
        names_.push_back(name);
        return stage_ / name;
    }

    void write(const std::filesystem::path& name, std::string_view content) {
        std::ofstream stream(add(name), std::ios::binary);
        stream.write(content.data(), static_cast<std::streamsize>(content.size()));
        stream.close();
        if (!stream) {
            throw Error(ErrorCode::io, concat("cannot write all of '", path_text(name), "'"));
        }
    }

    void commit() {
        for (const std::filesystem::path& name : names_) {
            std::error_code failure;
            std::filesystem::rename(stage_ / name, folder_ / name, failure);
            if (failure) {
                throw Error(ErrorCode::io, concat("cannot replace '", path_text(name), "': ", failure.message()));
            }
        }
    }

private:
    std::filesystem::path folder_;
    std::filesystem::path stage_;
    std::vector<std::filesystem::path> names_;
};

/// Writes the whole file or nothing.
inline void write_file(const std::filesystem::path& file, std::string_view content) {
    at_place(path_text(file), [&] {
        StagedFiles staged(file.parent_path());
        staged.write(file.filename(), content);
        staged.commit();
    });
}

} // namespace flipsheet
