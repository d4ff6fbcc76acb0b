#pragma once

// Tiled's XML and JSON hold the same things under nearly the same names, so one reader serves both.

#include "import/maps/map_importer.hpp"
#include "import/maps/map_values.hpp"

namespace flipsheet::formats::tiled {

/// The items of a list: in JSON those of the array `key`, and in XML the elements called `tag`.
std::vector<Value> items(const MapDocument& in, const Value& parent, std::string_view key, std::string_view tag);
/// Tiled has called it both "type" and "class".
std::string class_of(const Value& owner);
MapProperties read_properties(const MapDocument& in, const Value& owner);
/// The page of the image of a tileset, a tile or an image layer, if it has one.
std::optional<int> read_image(MapImporter& maps, const MapDocument& in, const Value& owner);
/// Throws `Error` unless the document is a "map", a "tileset" or a "template", as `kind` says.
Value root_of(const MapDocument& document, std::string_view kind);
/// The place of a value among `names`. The first is the default.
int choice(const Value& value, std::initializer_list<std::string_view> names);
/// A *gid* numbers a tile among all the tilesets of a file, and has its flips in the top four bits.
std::uint32_t read_gid(const Value& value);

/// How the ids of a tileset's tiles become frames.
struct TileIds {
    int tileset = 0;             ///< In the map.
    std::map<int, int> frames{}; ///< For a collection of images. The ids of a single image count from its first frame.
    bool is_collection = false;
    std::optional<Vec2> object_pivot{};
    /// Why a file is missing: by the id of the tile that needs it, or -1 for all. Only using such a tile is an error.
    std::map<int, Error> missing{};
};

/// The tilesets of a map or a template, by their first gids.
using GidTable = std::map<std::uint32_t, const TileIds*>;

class Tilesets {
public:
    explicit Tilesets(MapImporter& maps) : maps_(maps) {}

    /// Adds to the map those that it lacks of the tilesets of a map or a template.
    GidTable read_table(const MapDocument& in, const Value& owner);
    /// Throws `Error` for a gid before every tileset, or of a missing file. One that its tileset lacks gives a warning
    /// and no tile.
    [[nodiscard]] Tile tile(const GidTable& table, std::uint32_t gid) const;
    /// Where a tile object's position is within it, if the tile's tileset says.
    [[nodiscard]] std::optional<Vec2> object_pivot(Tile tile) const;

private:
    const TileIds* read(const MapDocument& in, const Value& tileset);
    template <class Read>
    auto unless_missing(const MapDocument& in, TileIds& ids, int id, Read read) -> decltype(read());
    void cut_image(const Value& tileset, const std::string& name, int page);
    void add_collection_tile(const MapDocument& in, const Value& tile, TileIds& ids);
    void read_tile(const MapDocument& in, const Value& tile, const TileIds& ids, const Value& grid);
    void read_animation(const MapDocument& in, const Value& tile, const TileIds& ids, int frame);
    [[nodiscard]] int frame_of(const TileIds& ids, int id) const;

    MapImporter& maps_;
    std::deque<TileIds> ids_;    ///< One for each tileset of the map.
    std::deque<TileIds> absent_; ///< For those whose own file is missing.
    std::map<const MapDocument*, const TileIds*> files_;
    mutable std::set<const TileIds*> lacking_; ///< Those of which a missing tile has been reported.
};

/// Fills in the importer's map. Several maps may share `tilesets`.
void read_map(MapImporter& maps, const MapDocument& document, Tilesets& tilesets);

/// Reads the cells of a tile layer, whole or in chunks.
CellGrid<Tile> read_cells(MapImporter& maps, const MapDocument& in, const Value& layer, const Tilesets& tilesets,
                          const GidTable& gids);

/// Changes `object` by what `value` gives, apart from its tile and its properties. It stays in the file's coordinates.
void read_shape(const MapDocument& in, const Value& value, MapObject& object);
/// On an isometric grid, Tiled measures along the grid's axes, and a cell is its height long on both. This takes an
/// object from there to pixels.
void project(const MapGrid& grid, MapObject& object);

class Objects {
public:
    Objects(MapImporter& maps, Tilesets& tilesets) : maps_(maps), tilesets_(tilesets) {}

    /// Those of an object layer, in the map's pixels and in the order of drawing.
    std::vector<MapObject> read_layer(const MapDocument& in, const Value& layer, const GidTable& gids);

private:
    MapObject read(const MapDocument& in, const Value& value, const GidTable& gids, MapObject object);
    MapObject read_template(const MapDocument& in, const Value& named);
    void complete_tile_object(MapObject& object);

    MapImporter& maps_;
    Tilesets& tilesets_;
    std::map<const MapDocument*, MapObject> templates_;
};

} // namespace flipsheet::formats::tiled
