#include <flipsheet/assets/assets.hpp>

#include "core/files.hpp"

#include <flipsheet/import/load.hpp>

#include <algorithm>
#include <cstdint>
#include <map>
#include <string>
#include <system_error>
#include <utility>

namespace flipsheet {
namespace {

namespace fs = std::filesystem;

/// Tells one version of a file or a folder from the next. A missing one has a stamp too.
struct FileVersion {
    fs::file_time_type written{};
    std::uintmax_t size = 0;
    friend bool operator==(const FileVersion&, const FileVersion&) = default;
};

using FileVersions = std::map<fs::path, FileVersion>;

FileVersion stamp(const fs::path& file) {
    std::error_code ignored;
    return {fs::last_write_time(file, ignored), fs::file_size(file, ignored)};
}

/// So that a change of working directory changes nothing.
fs::path anchored(const fs::path& file) {
    std::error_code error;
    const fs::path whole = fs::absolute(file, error);
    return error ? file : whole;
}

/// The same for every spelling of a path.
fs::path identity(const fs::path& file) {
    std::error_code error;
    const fs::path resolved = fs::weakly_canonical(file, error);
    return (error ? file : resolved) / "";
}

struct Source {
    fs::path file{};
    SheetLoader loader{};
    SheetId sheet{};
    FileVersions stamps{};
    std::optional<std::string> failure{};

    /// Returns whether any file differs from when this was last called.
    bool restamp() {
        bool changed = false;
        for (auto& [path, last] : stamps) {
            const FileVersion now = stamp(path);
            changed |= std::exchange(last, now) != now;
        }
        return changed;
    }

    /// Known files keep their stamps from before the reading, so that a write during it is noticed later.
    Sheet read() {
        Sheet fresh = loader(file);
        if (fresh.name.empty()) {
            fresh.name = path_text(file.stem());
        }
        FileVersions watched{*stamps.find(file)};
        for (const fs::path& part : fresh.info.files) {
            const fs::path path = anchored(part);
            const auto known = stamps.find(path);
            watched.emplace(path, known != stamps.end() ? known->second : stamp(path));
        }
        stamps = std::move(watched);
        return fresh;
    }
};

} // namespace

struct Assets::State {
    Scene* scene;
    std::map<fs::path, Source> sources{};
};

Assets::Assets(Scene& scene) : state_(std::make_unique<State>(State{&scene})) {}
Assets::Assets(Assets&&) noexcept = default;
Assets& Assets::operator=(Assets&&) noexcept = default;
Assets::~Assets() = default;

Scene& Assets::scene() const noexcept { return *state_->scene; }

SheetId Assets::load(const fs::path& file) { return load(file, {}); }

SheetId Assets::load(const fs::path& file, SheetLoader loader) {
    const fs::path path = anchored(file);
    const fs::path key = identity(path);
    const auto known = state_->sources.find(key);
    if (known != state_->sources.end() && scene().contains(known->second.sheet)) {
        return known->second.sheet;
    }
    if (!loader) {
        loader = [](const fs::path& from) { return flipsheet::load(from); };
    }
    Source source{.file = path, .loader = std::move(loader), .stamps = {{path, stamp(path)}}};
    source.sheet = scene().add_sheet(source.read());
    return state_->sources.insert_or_assign(key, std::move(source)).first->second.sheet;
}

std::vector<Reload> Assets::reload() {
    std::erase_if(state_->sources, [&](const auto& entry) { return !scene().contains(entry.second.sheet); });
    std::vector<Reload> reloads;
    for (auto& [key, source] : state_->sources) {
        const bool changed = source.restamp();
        // A failure may come from a file that only the new version names, which has no stamp to watch.
        if (!changed && !source.failure) {
            continue;
        }
        try {
            Unmatched unmatched = scene().replace_sheet(source.sheet, source.read());
            reloads.push_back({.sheet = source.sheet, .file = source.file, .unmatched = std::move(unmatched)});
            source.failure.reset();
        } catch (const Error& error) {
            if (changed || source.failure != error.what()) {
                reloads.push_back({.sheet = source.sheet, .file = source.file, .error = error});
            }
            source.failure = error.what();
        }
    }
    return reloads;
}

} // namespace flipsheet
