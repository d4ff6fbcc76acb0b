#pragma once

#include <flipsheet/math/transform.hpp>
#include <flipsheet/sheet/cell_grid.hpp>
#include <flipsheet/sheet/map_grid.hpp>
#include <flipsheet/sheet/properties.hpp>
#include <flipsheet/sheet/sheet.hpp>
#include <flipsheet/sheet/tile.hpp>

#include <map>
#include <optional>

namespace flipsheet {

// Positions are in the map's pixels, with y down. Those within a layer leave out the layer's offset.

enum class ObjectShape : std::uint8_t { rectangle, ellipse, capsule, point, polygon, polyline, text, tile };

/// An object of Tiled or an entity of LDtk. Only those whose shape is `tile` are drawn with the map.
struct MapObject {
    std::string id{}; ///< Tiled's number, or LDtk's `iid`.
    std::string name{};
    std::string type{}; ///< Tiled's class, or the identifier of LDtk's entity.
    ObjectShape shape = ObjectShape::rectangle;
    Vec2 position{}; ///< Of its pivot.
    Vec2 size{};
    Vec2 pivot{};       ///< As a fraction of its size: {0, 1} is its bottom left.
    float rotation = 0; ///< In radians, clockwise about its pivot.
    /// The corners of a polygon or a polyline, from its position and before its rotation. On an isometric map, also
    /// those of the parallelogram around a rectangle, an ellipse or a capsule.
    std::vector<Vec2> points{};
    Tile tile{}; ///< What a tile object shows, or the picture that LDtk gives an entity.
    std::string text{};
    bool visible = true;
    float opacity = 1;
    std::vector<std::string> tags{};
    MapProperties properties{};
};

/// How a tile's picture is sized in its cell.
enum class TileFit : std::uint8_t {
    own_size, ///< Unscaled, with its bottom left at that of the cell's box.
    stretch,  ///< It fills the box.
    contain,  ///< As large as fits in the middle of the box, keeping its proportions.
};

/// A run of the sheet's frames that are placed alike.
struct Tileset {
    std::string name{};
    int first_frame = 0;
    int frame_count = 0;
    Vec2 offset{}; ///< Moves each picture, in its own pixels.
    TileFit fit = TileFit::own_size;
    bool objects_keep_proportions = false; ///< A tile object is drawn as with `contain`, instead of `stretch`.
    MapProperties properties{};
};

/// What is known of one tile besides its picture.
struct TileInfo {
    std::string clip{}; ///< The clip of the sheet that plays in its place, if it is animated.
    std::string type{};
    MapProperties properties{};
    std::vector<MapObject> shapes{}; ///< For collisions, from the top left of its picture.
};

/// A tile that a cell cannot hold, since it lies on another, is off the grid or is translucent.
struct StackedTile {
    Point cell{};
    Tile tile{};
    Vec2 offset{}; ///< From where it would be drawn in that cell.
    float opacity = 1;
    friend bool operator==(const StackedTile&, const StackedTile&) = default;
};

/// The picture of an image layer.
struct MapImage {
    int frame = 0;
    Vec2 scale{1, 1};
    bool repeat_x = false; ///< It repeats without end, to the left and the right.
    bool repeat_y = false;
    std::optional<Bounds> within{}; ///< Cuts it off at this area, which is measured from the layer's offset.
};

/// How a layer is mixed with what is under it, as the `Blend` of the same name does.
enum class MapBlend : std::uint8_t { normal, additive, multiply, screen };

/// A layer draws its image, its tiles, its stacked tiles and its tile objects, in that order. Most have just one of
/// these. The offset, tint, opacity, parallax, visibility and properties include those of the groups that it was in.
struct MapLayer {
    std::string name{};
    std::string group{}; ///< The groups that it was in, as in "outer/inner".
    std::string type{};  ///< Tiled's class, or LDtk's kind of layer.

    CellGrid<Tile> tiles{};
    std::vector<StackedTile> stacked{}; ///< In the order of drawing.
    std::vector<MapObject> objects{};   ///< In the order of drawing.
    std::optional<MapImage> image{};    ///< Its top left is at the layer's offset.
    CellGrid<int> values{};             ///< Of an IntGrid of LDtk; 0 is empty.
    std::map<int, std::string> value_names{};

    std::optional<Size> cell{}; ///< If its cells are not of the map's size.
    Vec2 offset{};
    Color tint = white;
    float opacity = 1;
    Vec2 parallax{1, 1}; ///< How fast it scrolls: 1 with the map, 0 not at all.
    bool visible = true;
    MapProperties properties{};
    MapBlend blend = MapBlend::normal;
};

/// One level of an LDtk project, or one map of a world of Tiled.
struct MapLevel {
    std::string name{};
    std::string id{};    ///< LDtk's `iid`, or the path of the map's file from the world's.
    std::string world{}; ///< Empty unless the project has several.
    Rect area{};         ///< In its world. Levels that LDtk keeps in a single row or column lie end to end.
    int depth = 0;
};

/// A tile map as plain data. Copies share their pixels and their cells.
struct FLIPSHEET_API TileMap {
    Sheet sheet; ///< Every tile and image is a frame of it, and every animated tile a clip.
    MapGrid grid{};
    std::vector<MapLayer> layers{}; ///< From the bottom up.

    Rect cells{};                        ///< The range of cells that the author made. Tiles may be set outside it.
    Rect area{};                         ///< The pixels that the editor's own export covers.
    std::vector<Tileset> tilesets{};     ///< In order of `first_frame`. A frame need not belong to any.
    std::map<int, TileInfo> tile_info{}; ///< By frame, for those tiles that have any.
    Vec2 parallax_origin{};              ///< With the middle of the view here, parallax moves no layer.
    Color background = transparent;      ///< It is not drawn with the map.
    std::string type{};
    MapProperties properties{};
    std::vector<MapLevel> levels{}; ///< All those of an LDtk project.
    int level = -1;                 ///< Which of them this is.

    /// The lowest layer with that name or path, such as "outer/inner/name", or null.
    [[nodiscard]] const MapLayer* find_layer(std::string_view name) const noexcept;
    /// The tileset that a frame belongs to, or null.
    [[nodiscard]] const Tileset* find_tileset(int frame) const noexcept;
    /// What is known of a tile. It is empty for most.
    [[nodiscard]] const TileInfo& info(Tile tile) const noexcept;
    /// Where the cells of a layer lie, with its own size of cell and its offset.
    [[nodiscard]] MapGrid grid_of(const MapLayer& layer) const noexcept;

    /// The transform that draws a tile's frame in a cell of a layer, with the layer's offset.
    /// Nothing if the tile is empty or the sheet lacks its frame.
    [[nodiscard]] std::optional<Transform> place(const MapLayer& layer, Point cell, Tile tile) const noexcept;
    /// The transform that draws the tile of an object, with its layer's offset. Nothing if the tile is empty or the
    /// sheet lacks its frame.
    [[nodiscard]] std::optional<Transform> place(const MapLayer& layer, const MapObject& object) const noexcept;
};

} // namespace flipsheet
