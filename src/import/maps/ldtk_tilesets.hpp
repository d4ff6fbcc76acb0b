#pragma once

#include "import/maps/map_importer.hpp"

namespace flipsheet::formats::ldtk {

/// A tileset whose tiles have been made frames.
struct TileSource {
    int page = 0;
    int first_frame = 0;
    int side = 0;
    int padding = 0;
    int spacing = 0;
    Size counts{};

    /// The frame whose top left is at the pixel `source`, which is a list of x and y.
    [[nodiscard]] int frame_at(const Value& source) const;
};

/// The tilesets of a project. Each is added to the map when the level first uses it.
class Tilesets {
public:
    Tilesets(MapImporter& maps, const MapDocument& project);

    /// Null, with a warning, for a tileset that has no image file.
    const TileSource* find(const Value& uid);
    /// The picture of an entity, which is any rectangle of a tileset. Nothing draws it, so it may be missing.
    Tile picture(const Value& rect);

private:
    std::optional<TileSource> read(const Value& definition);
    void read_tile_info(const Value& definition, const Tileset& tileset);

    MapImporter& maps_;
    const MapDocument& project_;
    std::map<int, Value> definitions_;
    std::map<int, std::optional<TileSource>> sources_;
    std::map<std::array<int, 5>, Tile> pictures_;
};

} // namespace flipsheet::formats::ldtk
