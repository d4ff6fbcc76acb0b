#pragma once

#include <flipsheet/core/error.hpp>
#include <flipsheet/scene/scene.hpp>
#include <flipsheet/tilemap/map_view.hpp>

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

namespace flipsheet {

/// Makes a sheet from a file: `load` with options, `grid`, and any pivots, markers or palette that code adds.
/// If it reads a file by other means than `load`, it adds that to the sheet's `info.files`, to have it watched too.
using SheetLoader = std::function<Sheet(const std::filesystem::path& file)>;

/// The same for a map: `load_map` with options, and whatever code then changes.
using MapLoader = std::function<TileMap(const std::filesystem::path& file)>;

/// What became of one sheet or map whose files had changed.
struct Reload {
    SheetId sheet{};
    std::filesystem::path file{};
    std::optional<Error> error{}; ///< If there is one, the old art plays on.
    Unmatched unmatched{};        ///< What the new art lacks. It comes back with art that has it.
    /// The new sheet's warnings. They say which clips and shapes have followed their frames, and which have not.
    std::vector<std::string> warnings{};
};

/// The files behind a scene's sheets and maps: a cache by name, and hot reload.
/// It follows its scene when that is moved, and starts afresh with one that is assigned in its place. One that was
/// moved from can only be assigned to or destroyed.
class FLIPSHEET_API Assets {
public:
    /// Makes an empty cache, which loads into that scene.
    explicit Assets(Scene& scene);
    /// Takes over another cache, and the files that it watches.
    Assets(Assets&& other) noexcept;
    /// Forgets this cache's files, and takes over another's.
    Assets& operator=(Assets&& other) noexcept;
    /// Stops watching the files. What it loaded stays in the scene.
    ~Assets();

    /// The scene that it loads into. Throws `Error`, as does loading, if that was destroyed.
    [[nodiscard]] Scene& scene() const;

    /// Adds a file's sheet to the scene, or returns the one that it added before, however the path was spelt then.
    /// So a file is decoded and uploaded once, until `Scene::remove_sheet`. Another scene that is given a copy of
    /// the sheet shares its pixels and its texture. Throws `Error`.
    SheetId load(const std::filesystem::path& file);
    /// Adds the sheet that `loader` makes of a file, or returns the one that was added for that file before. The loader
    /// is kept, to make the sheet again for each reload. Throws `Error`.
    SheetId load(const std::filesystem::path& file, SheetLoader loader);
    /// A further sheet of the same file, such as one with another size of cell. Each `variant` is loaded once, and its
    /// sheet's name ends in `#variant`.
    SheetId load(const std::filesystem::path& file, std::string_view variant, SheetLoader loader);

    /// Shows a Tiled map, or the named level of an LDtk project, in the scene. If it is shown already, that view is
    /// returned and `options` is not used. `Scene::remove_sheet` takes it away. Throws `Error`.
    MapView load_map(const std::filesystem::path& file, const MapViewOptions& options = {},
                     std::string_view level = {});
    /// Shows the map that `loader` makes of a file. The loader is kept, to make it again for each reload. Each
    /// `variant` of a file is shown once, and its sheet's name ends in `#variant`.
    MapView load_map(const std::filesystem::path& file, const MapViewOptions& options, std::string_view variant,
                     MapLoader loader);

    /// Looks at the time and size of every file that was read, and replaces each sheet or map for which one has
    /// changed; see `Scene::replace_sheet` and `MapView::replace`. Call it a few times a second. A sheet that fails is
    /// tried again by each call, and reported again only when its files or its error change. That goes for any
    /// `std::exception` of a loader.
    std::vector<Reload> reload();

private:
    friend class Animator;
    /// Shares another's cache.
    Assets(const Assets& other) noexcept;

    struct State;
    [[nodiscard]] State& state() const noexcept;

    std::shared_ptr<State> state_;
};

} // namespace flipsheet
