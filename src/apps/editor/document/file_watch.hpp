#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <utility>
#include <vector>

namespace flipsheet::tool {

/// Notices changes to files and folders, by their times and sizes.
class FileWatch {
public:
    /// Those that it watches already keep their stamps, so that a write while they were being read is still noticed.
    void watch(const std::vector<std::filesystem::path>& files) {
        std::map<std::filesystem::path, Stamp> stamps;
        for (const std::filesystem::path& file : files) {
            stamps[file] = stamps_.contains(file) ? stamps_.at(file) : stamp_of(file);
        }
        stamps_ = std::move(stamps);
    }

    /// Whether any has changed since the last call.
    bool changed() {
        bool any = false;
        for (auto& [file, last] : stamps_) {
            const Stamp now = stamp_of(file);
            any = std::exchange(last, now) != now || any;
        }
        return any;
    }

private:
    using Stamp = std::pair<std::filesystem::file_time_type, std::uintmax_t>;

    static Stamp stamp_of(const std::filesystem::path& file) {
        std::error_code ignored;
        return {std::filesystem::last_write_time(file, ignored), std::filesystem::file_size(file, ignored)};
    }

    std::map<std::filesystem::path, Stamp> stamps_;
};

} // namespace flipsheet::tool
