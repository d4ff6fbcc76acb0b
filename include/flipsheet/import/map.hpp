#pragma once

#include <flipsheet/import/load.hpp>
#include <flipsheet/sheet/map_world.hpp>

namespace flipsheet {

struct MapOptions {
    /// The level of an LDtk project to read: its name, "world/name" or its `iid`. By default, the first.
    std::string level{};
    ReadFile read{}; ///< Replaces the disk, as in `LoadOptions`.
    Limits limits{};
};

/// Reads a Tiled map (TMX or JSON) or one level of an LDtk project, with all the files that it names. The format is
/// told by the content. The sheet's `info` lists the files read and what was ignored. Its `name` is the file's stem,
/// followed for LDtk by a slash and the level. Needs no GL, and may run on several threads at once. Throws `Error`.
FLIPSHEET_API TileMap load_map(const std::filesystem::path& file, const MapOptions& options = {});

/// Reads a Tiled map or an LDtk level from the bytes of its file. `name` stands for the file's path: any files that it
/// names are looked for from there. Throws `Error`.
FLIPSHEET_API TileMap load_map(std::span<const std::byte> bytes, const std::filesystem::path& name,
                               const MapOptions& options = {});

/// Reads all the maps of a `.world` file of Tiled, or all the levels of an LDtk project, as `load_map` reads one. The
/// limits hold for them all together. `MapOptions::level` is not used. Throws `Error`.
FLIPSHEET_API MapWorld load_world(const std::filesystem::path& file, const MapOptions& options = {});

} // namespace flipsheet
