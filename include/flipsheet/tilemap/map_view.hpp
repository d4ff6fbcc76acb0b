#pragma once

#include <flipsheet/scene/scene.hpp>
#include <flipsheet/sheet/tile_map.hpp>

namespace flipsheet {

/// How one layer of a map is shown.
struct MapLayerOptions {
    std::string name{};         ///< As for `TileMap::find_layer`.
    std::optional<int> layer{}; ///< The layer of the scene to put it on. The map's later layers go above that.
    /// Sorts each row of tiles, and each tile object, with the sprites of its scene layer, and gives that `Order::y`
    /// and any parallax that the map's layer has. Otherwise a map changes no settings of the scene's layers.
    /// A row sorts by its bottom edge, or by its middle if the grid is not orthogonal. An object sorts by its bottom.
    bool y_sorted = false;
    float depth = 0;               ///< See `Order`. With `y_sorted`, it moves the line by which things sort downwards.
    std::optional<bool> visible{}; ///< In place of the map's own choice.
};

struct MapViewOptions {
    /// The layer of the scene for the map's lowest layer. Each further layer goes on top within the same one, except
    /// that it takes the next number if its parallax or its blend differs, or if it or the one before it is placed or
    /// sorted below.
    int first_layer = -1000;
    std::vector<MapLayerOptions> layers{};
    Vec2 position{}; ///< Where the map's pixel (0, 0) is in the world.
    int group = 0;   ///< The time group whose shared clock plays the animated tiles.
};

// What is behind a `MapView`. Only the library can look inside these.
class ShownMap;
struct ShownLayer;
struct SceneLink;

/// A tile map that is shown in a scene. Tiles are not sprites: one sprite draws each layer, at a cost that follows what
/// is in view, and a snapshot holds only the tiles that were changed. A y-sorted layer also has a sprite for each run
/// of 32 cells that has tiles, and for each tile object.
///
/// This is a handle: copies show the same map, which stays until `Scene::remove_sheet` is given its `sheet`. It follows
/// its scene when that is moved. Layers are named as for `TileMap::find_layer`. Given an unknown layer, or
/// once the map or the scene is gone, a call changes nothing and returns the default, unless it says that it throws.
class FLIPSHEET_API MapView {
public:
    /// Adds the map's sheet to the scene and shows its layers. Throws `Error`, and changes nothing, if the options name
    /// a layer that the map lacks, a tile names a clip that the sheet lacks, or a number is out of range.
    MapView(Scene& scene, TileMap map, const MapViewOptions& options = {});

    /// The sheet of the map's tiles. Other sprites may show its frames too.
    [[nodiscard]] SheetId sheet() const noexcept { return sheet_; }
    /// The map as it was given, without what `set_tile` has changed. Valid until it is replaced or removed.
    /// Throws `Error` if it was removed.
    [[nodiscard]] const TileMap& data() const;

    /// What a cell shows now.
    [[nodiscard]] Tile tile(std::string_view layer, Point cell) const;
    /// Changes what a cell shows, and hides its stacked tiles. The cell may lie outside the map, within
    /// `CellGrid::reach`. Returns false if it does not, or if the sheet lacks the tile's frame.
    bool set_tile(std::string_view layer, Point cell, Tile tile);
    /// Gives a cell what the map itself has there again.
    void reset_tile(std::string_view layer, Point cell);

    /// Where a position in the map's pixels is in the world.
    [[nodiscard]] Vec2 to_world(Vec2 map_position) const noexcept;
    /// Where the pivot of one of a layer's objects is in the world. Parallax is left out.
    [[nodiscard]] Vec2 to_world(const MapLayer& layer, const MapObject& object) const noexcept {
        return to_world(layer.offset + object.position);
    }
    /// The cell of a layer at a point of the world. Parallax is left out.
    [[nodiscard]] Point cell_at(std::string_view layer, Vec2 world) const;
    /// Where the middle of a layer's cell is in the world. Parallax is left out.
    [[nodiscard]] Vec2 cell_center(std::string_view layer, Point cell) const;

    /// The layer of the scene that a layer of the map was put on.
    [[nodiscard]] std::optional<int> scene_layer(std::string_view layer) const;
    /// The sprites that draw a layer, to tint, hide or tween. They last through new versions of the map.
    [[nodiscard]] std::vector<SpriteId> sprites(std::string_view layer) const;

    /// Shows a new version of the map; see `Scene::replace_sheet`. Changed tiles stay, and are matched by
    /// the names of their layers and frames. Throws `Error` as the constructor does, or if the map was removed.
    Unmatched replace(TileMap map);
    /// Brings back any of the map's sprites that the game has despawned. The others stay as they are.
    void rebuild();

private:
    [[nodiscard]] ShownMap* shown() const noexcept;
    [[nodiscard]] const ShownLayer* find(std::string_view layer, std::string_view call) const;
    void tell(std::string_view call, const std::string& mistake) const;

    std::shared_ptr<const SceneLink> link_;
    SheetId sheet_;
};

} // namespace flipsheet
