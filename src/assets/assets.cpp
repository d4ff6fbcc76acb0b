#include <flipsheet/assets/assets.hpp>

#include "core/assert.hpp"
#include "core/files.hpp"
#include "scene/scene_core.hpp"
#include "sheet/frame_prints.hpp"

#include <flipsheet/import/load.hpp>
#include <flipsheet/import/map.hpp>

#include <algorithm>
#include <cstdint>
#include <map>
#include <string>
#include <system_error>
#include <tuple>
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

/// Numbers that were written by hand, in a sheet file or in code, stay as they are while frames move under them.
void warn_of_moved_frames(const Sheet& old, Sheet& fresh) {
    if (fresh.info.format != "sheet" && fresh.info.format != "grid") {
        return;
    }
    const FrameMap now_at = match_art(prints_of(old, {}), prints_of(fresh, {})).frames;
    const auto has_moved = [&](int frame) {
        return now_at[frame] != no_frame && std::cmp_not_equal(now_at[frame], frame);
    };
    const auto warn = [&](std::string_view kind, const std::string& name, int frame) {
        fresh.info.warnings.push_back(concat(fresh.name, ": ", kind, " '", name, "' still has frame ", frame,
                                             ", whose picture is now frame ", now_at[frame],
                                             "; a sheet file that the editor has saved follows its frames"));
    };
    for (const Clip& clip : fresh.clips()) {
        const Clip* const before = old.find_clip(clip.name());
        const std::vector<int>& frames = clip.desc().frames;
        if (before != nullptr && before->desc().frames == frames && std::ranges::any_of(frames, has_moved)) {
            warn("clip", clip.name(), *std::ranges::find_if(frames, has_moved));
        }
    }
    const auto check_shapes = [&](std::string_view kind, const auto& before, const auto& shapes) {
        for (const auto& [name, by_frame] : before) {
            const auto moved = std::ranges::find_if(by_frame, [&](const auto& each) { return has_moved(each.first); });
            if (moved != by_frame.end() && shapes.contains(name) && shapes.at(name) == by_frame) {
                warn(kind, name, moved->first);
            }
        }
    };
    check_shapes("box", old.boxes(), fresh.boxes());
    check_shapes("socket", old.sockets(), fresh.sockets());
}

struct LoadedFile {
    fs::path file{};
    std::string variant{};
    SheetLoader loader{};
    SheetId sheet{};
    FileVersions stamps{};
    std::optional<std::string> failure{};
    int loaders_compared = 0;
    MapLoader map_loader{}; ///< In place of `loader`.
    std::optional<MapView> view{};

    /// Returns whether any file differs from when this was last called.
    bool restamp() {
        bool changed = false;
        for (auto& [path, last] : stamps) {
            const FileVersion now = stamp(path);
            changed |= std::exchange(last, now) != now;
        }
        return changed;
    }

    Sheet read() {
        Sheet fresh = loader(file);
        name_and_watch(fresh);
        return fresh;
    }
    Unmatched replace_in(Scene& scene) {
#if FLIPSHEET_HAS_TILEMAPS
        if (view) {
            return view->replace(read_map());
        }
#endif
        Sheet fresh = read();
        warn_of_moved_frames(scene.sheet(sheet), fresh);
        return scene.replace_sheet(sheet, std::move(fresh));
    }
    TileMap read_map() {
        TileMap fresh = map_loader(file);
        name_and_watch(fresh.sheet);
        return fresh;
    }

    /// Known files keep their stamps from before the reading, so that a write during it is noticed later.
    void name_and_watch(Sheet& fresh) {
        if (fresh.name.empty()) {
            fresh.name = path_text(file.stem());
        }
        fresh.name += variant.empty() ? "" : "#" + variant;
        if (std::vector<fs::path>& files = fresh.info.files; files.empty() || anchored(files.front()) != file) {
            files.insert(files.begin(), file); // In a saved game, the first tells sheets with the same name apart.
        }
        FileVersions watched{*stamps.find(file)};
        for (const fs::path& part : fresh.info.files) {
            const fs::path path = anchored(part);
            const auto known = stamps.find(path);
            watched.emplace(path, known != stamps.end() ? known->second : stamp(path));
        }
        stamps = std::move(watched);
    }
};

/// Only a loader's result shows whether it is the same as another, so the first few that are passed over are run.
void check_ignored_loader(Scene& scene, LoadedFile& source, const SheetLoader& loader) {
    constexpr int most_compared = 4;
    Diagnostics& diagnostics = scene.core().diagnostics;
    if (!diagnostics || !loader || source.loaders_compared >= most_compared) {
        return;
    }
    ++source.loaders_compared;
    try {
        const Sheet other = loader(source.file);
        const std::span<const Frame> kept = scene.sheet(source.sheet).atlas().frames();
        if (!std::ranges::equal(other.atlas().frames(),
                                kept.first(std::min(kept.size(), other.atlas().frames().size())))) {
            diagnostics.tell(
                "Assets::load", "'", path_text(source.file.filename()),
                "' was loaded before with other frames, and that sheet was returned; to have both, name a variant");
        }
    } catch (const std::exception& error) {
        diagnostics.tell("Assets::load", "a second loader was not used, and would have failed: ", error.what());
    }
}

Error as_error(const std::exception& failure, const fs::path& file) {
    const auto* error = dynamic_cast<const Error*>(&failure);
    return error != nullptr ? *error : Error(ErrorCode::io, concat(path_text(file), ": ", failure.what()));
}

} // namespace

struct Assets::State {
    std::shared_ptr<const SceneLink> link;
    std::map<std::tuple<fs::path, std::string, bool>, LoadedFile>
        sources{}; ///< By file, variant and whether it is a map.

    /// Null if the scene has gone. One that was assigned in its place has none of the old sheets.
    Scene* follow_scene() {
        for (; link->successor; link = std::shared_ptr(link->successor)) {
            sources.clear();
        }
        return link->scene;
    }
};

Assets::Assets(Scene& scene) : state_(std::make_shared<State>(State{scene.core().link})) {}
Assets::Assets(const Assets&) noexcept = default;
Assets::Assets(Assets&&) noexcept = default;
Assets& Assets::operator=(Assets&&) noexcept = default;
Assets::~Assets() = default;

Assets::State& Assets::state() const noexcept {
    FLIPSHEET_ASSERT(state_ != nullptr && "this Assets was moved from");
    return *state_;
}

Scene& Assets::scene() const {
    if (state().follow_scene() == nullptr) {
        throw Error(ErrorCode::invalid_argument, "the scene of these assets was destroyed");
    }
    return *state().link->scene;
}

SheetId Assets::load(const fs::path& file) { return load(file, {}, {}); }
SheetId Assets::load(const fs::path& file, SheetLoader loader) { return load(file, {}, std::move(loader)); }

SheetId Assets::load(const fs::path& file, std::string_view variant, SheetLoader loader) {
    state().follow_scene();
    const fs::path path = anchored(file);
    const std::tuple key(identity(path), std::string(variant), false);
    const auto known = state().sources.find(key);
    if (known != state().sources.end() && scene().contains(known->second.sheet)) {
        check_ignored_loader(scene(), known->second, loader);
        return known->second.sheet;
    }
    if (!loader) {
        loader = [](const fs::path& from) { return flipsheet::load(from); };
    }
    LoadedFile source{
        .file = path, .variant = std::string(variant), .loader = std::move(loader), .stamps = {{path, stamp(path)}}};
    source.sheet = scene().add_sheet(source.read());
    return state().sources.insert_or_assign(key, std::move(source)).first->second.sheet;
}

#if FLIPSHEET_HAS_TILEMAPS
MapView Assets::load_map(const fs::path& file, const MapViewOptions& options, std::string_view level) {
    return load_map(file, options, level, [name = std::string(level)](const fs::path& from) {
        return flipsheet::load_map(from, {.level = name});
    });
}

MapView Assets::load_map(const fs::path& file, const MapViewOptions& options, std::string_view variant,
                         MapLoader loader) {
    state().follow_scene();
    const fs::path path = anchored(file);
    const std::tuple key(identity(path), std::string(variant), true);
    if (const auto known = state().sources.find(key);
        known != state().sources.end() && scene().contains(known->second.sheet)) {
        return *known->second.view;
    }
    if (!loader) {
        loader = [](const fs::path& from) { return flipsheet::load_map(from); };
    }
    LoadedFile source{.file = path,
                      .variant = std::string(variant),
                      .stamps = {{path, stamp(path)}},
                      .map_loader = std::move(loader)};
    source.sheet = source.view.emplace(scene(), source.read_map(), options).sheet();
    return *state().sources.insert_or_assign(key, std::move(source)).first->second.view;
}
#endif

std::vector<Reload> Assets::reload() {
    if (state().follow_scene() == nullptr) {
        return {};
    }
    std::erase_if(state().sources, [&](const auto& entry) { return !scene().contains(entry.second.sheet); });
    std::vector<Reload> reloads;
    for (auto& [key, source] : state().sources) {
        const bool changed = source.restamp();
        // A failure may come from a file that only the new version names, which has no stamp to watch.
        if (!changed && !source.failure) {
            continue;
        }
        // It counts as failed until it has worked, whatever a loader throws.
        const std::optional<std::string> last_failure = std::exchange(source.failure, "");
        try {
            Unmatched unmatched = source.replace_in(scene());
            reloads.push_back({.sheet = source.sheet,
                               .file = source.file,
                               .unmatched = std::move(unmatched),
                               .warnings = scene().sheet(source.sheet).info.warnings});
            source.failure.reset();
        } catch (const std::exception& failure) {
            source.failure = failure.what();
            if (changed || source.failure != last_failure) {
                reloads.push_back(
                    {.sheet = source.sheet, .file = source.file, .error = as_error(failure, source.file)});
            }
        }
    }
    return reloads;
}

} // namespace flipsheet
