#pragma once

#include <flipsheet/sheet/tile_map.hpp>

namespace flipsheet {

/// One of the maps of a `MapWorld`.
struct WorldLevel {
    MapLevel place{}; ///< Its name, and where it lies.
    /// The numbers of the levels that it touches or overlaps at its own depth, or overlaps one depth away, in order.
    std::vector<std::size_t> neighbours{};
    TileMap own; ///< All but its tiles' art and data, which are the world's. `MapWorld::map` joins the two.
};

/// The maps of a world of Tiled, or all the levels of an LDtk project, on one copy of their tilesets.
struct FLIPSHEET_API MapWorld {
    Sheet sheet;                         ///< As in `TileMap`, for all the levels.
    std::vector<Tileset> tilesets{};     ///< Likewise.
    std::map<int, TileInfo> tile_info{}; ///< Likewise.
    std::vector<WorldLevel> levels{};

    /// A level, to show with a `MapView`. It shares its pixels, and so its texture, with all the others.
    /// Throws `Error` if there is no level with that number.
    [[nodiscard]] TileMap map(std::size_t level) const;
    /// The `MapViewOptions::position` that puts a level in its place, in a scene whose y runs that way.
    /// Throws `Error` if there is no level with that number.
    [[nodiscard]] Vec2 position(std::size_t level, YAxis y_axis = YAxis::down) const;
};

} // namespace flipsheet
