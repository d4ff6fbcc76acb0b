/** \file
 * Tile maps, as `MapView` has them in C++. In a scene, a map is named by the id of its sheet. The texts and lists that
 * a call gives are valid until the map changes, or this thread calls the next getter of a map, a text or a shape.
 */
#ifndef FLIPSHEET_C_MAPS_H
#define FLIPSHEET_C_MAPS_H

/* NOLINTBEGIN: the checks are for C++. */
#include <flipsheet/c/sheets.h>

FLS_BEGIN

/** How a map's cells lie. */
enum fls_map_orientation {
    FLS_MAP_ORIENTATION_ORTHOGONAL,
    FLS_MAP_ORIENTATION_ISOMETRIC,
    FLS_MAP_ORIENTATION_STAGGERED,
    FLS_MAP_ORIENTATION_HEXAGONAL
};
/** What an object of a map is. */
enum fls_object_shape {
    FLS_OBJECT_SHAPE_RECTANGLE,
    FLS_OBJECT_SHAPE_ELLIPSE,
    FLS_OBJECT_SHAPE_CAPSULE,
    FLS_OBJECT_SHAPE_POINT,
    FLS_OBJECT_SHAPE_POLYGON,
    FLS_OBJECT_SHAPE_POLYLINE,
    FLS_OBJECT_SHAPE_TEXT,
    FLS_OBJECT_SHAPE_TILE
};
/** Which field of a custom property has its value. */
enum fls_property_kind {
    FLS_PROPERTY_KIND_NONE,
    FLS_PROPERTY_KIND_BOOLEAN,
    FLS_PROPERTY_KIND_NUMBER,
    FLS_PROPERTY_KIND_TEXT,
    FLS_PROPERTY_KIND_COLOR
};

/** How one layer of a map is shown. */
typedef struct fls_map_layer_desc {
    uint32_t struct_size;
    const char* name;
    const int32_t* layer; /**< The scene's layer to put it on, or null. */
    const bool* visible;  /**< In place of the map's own choice, or null. */
    float depth;
    bool y_sorted; /**< Sorts its rows and objects with the sprites of that layer. */
} fls_map_layer_desc;
/** The default: the layer is shown as the map says. */
FLS_API void fls_init_map_layer_desc(fls_map_layer_desc* desc, size_t size);
FLS_DEFAULT(map_layer_desc)

/** How a map is shown. */
typedef struct fls_map_desc {
    const char* level;        /**< Of an LDtk project, or null for the first. */
    const char* sorted_layer; /**< A layer of the map to sort by y with sprites, or null. */
    fls_vec2 position;
    int32_t first_layer;        /**< The scene's layer for the map's lowest. */
    int32_t sorted_scene_layer; /**< The one for `sorted_layer`. */
    int32_t group;              /**< The time group of its animated tiles. */
    uint32_t struct_size;
    const fls_map_layer_desc* layers;
    size_t layer_count;
} fls_map_desc;
/** The default options: the first level, from layer -1000 up, with nothing sorted. */
FLS_API void fls_init_map_desc(fls_map_desc* desc, size_t size);
FLS_DEFAULT(map_desc)

/** What a cell shows. */
typedef struct fls_tile {
    int32_t frame; /**< Of the map's sheet, or -1 for nothing. */
    bool flip_x;
    bool flip_y;
    bool diagonal; /**< This and the next are Tiled's flags. */
    bool turn_120;
} fls_tile;

/** A custom property. Only the field of its kind is set. */
typedef struct fls_property {
    double number;    /**< Also 0 or 1 for a boolean. */
    const char* text; /**< Never null. */
    fls_color color;
    int32_t kind;     /**< An `fls_property_kind`. */
    const char* name; /**< A member of a class or a list is named as in "stats.speed" or "path.0". */
    const char* type; /**< As the file names it. */
} fls_property;

/** An object of Tiled, or an entity of LDtk. */
typedef struct fls_map_object {
    const char* name;
    const char* type;
    fls_vec2 position; /**< Of its pivot, in the world. */
    fls_vec2 size;
    fls_vec2 pivot;
    float rotation;
    int32_t frame; /**< Of its tile, or -1. */
    const char* id;
    const char* text;
    int32_t shape; /**< An `fls_object_shape`. */
    float opacity;
    bool visible;
    const fls_vec2* points; /**< Of a polygon or a polyline, from its position, with y down. */
    size_t point_count;
    const char* const* tags;
    size_t tag_count;
    const fls_property* properties;
    size_t property_count;
} fls_map_object;

/** What a map knows of one frame as a tile. */
typedef struct fls_tile_info {
    const char* type;
    const char* tileset;
    const fls_map_object* shapes; /**< For collisions. Their positions are from the top left of its picture. */
    size_t shape_count;
    const fls_property* properties;
    size_t property_count;
    const fls_property* tileset_properties;
    size_t tileset_property_count;
} fls_tile_info;

/** A layer of a map. */
typedef struct fls_map_layer {
    const char* name;
    const char* group; /**< The groups that it was in, as in "outer/inner". */
    const char* type;
    fls_size cell;
    fls_vec2 offset;
    fls_vec2 parallax;
    bool visible;
    const fls_property* properties;
    size_t property_count;
} fls_map_layer;

/** A map as a whole. */
typedef struct fls_map_info {
    const char* type;
    int32_t orientation; /**< An `fls_map_orientation`. */
    fls_size cell;
    fls_rect cells; /**< Those that the author made. */
    fls_rect area;  /**< In the map's pixels. */
    fls_color background;
    const fls_map_layer* layers; /**< From the bottom up. */
    size_t layer_count;
    const fls_property* properties;
    size_t property_count;
} fls_map_info;

/** One of the maps of a world. */
typedef struct fls_level {
    const char* name;
    const char* id;
    const char* world;
    fls_rect area;
    int32_t depth;
    const size_t* neighbours; /**< The numbers of the levels that it touches. */
    size_t neighbour_count;
} fls_level;

/** Reads a Tiled map or an LDtk level. Of `desc`, which may be null, it takes `level`, `read` and the limits. */
FLS_API fls_sheet* fls_load_map(const char* path, const fls_load_desc* desc);
/** Reads a map from the bytes of its file. */
FLS_API fls_sheet* fls_load_map_from_memory(const void* bytes, size_t size, const char* name,
                                            const fls_load_desc* desc);
/** Makes a map with empty layers of those names, whose tiles are the frames of a sheet. */
FLS_API fls_sheet* fls_make_map(const fls_sheet* art, fls_size cell, int32_t orientation, const char* const* layers,
                                size_t count);
/** Reads all the maps of a world of Tiled, or all the levels of an LDtk project. */
FLS_API fls_sheet* fls_load_world(const char* path, const fls_load_desc* desc);
/** Lists the levels of a world. */
FLS_API size_t fls_sheet_levels(const fls_sheet* sheet, fls_level* levels, size_t capacity);
/** Makes a map of one level of a world. It shares its pixels with the others. */
FLS_API fls_sheet* fls_sheet_level(const fls_sheet* sheet, size_t level);
/** The `position` that puts a level of a world in its place. */
FLS_API fls_vec2 fls_sheet_level_position(const fls_sheet* sheet, size_t level, bool y_up);

/** Shows a map in a scene. `desc` may be null, and its `level` is not used. */
FLS_API fls_sheet_id fls_scene_add_map(fls_scene* scene, const fls_sheet* art, const fls_map_desc* desc);
/** Shows a new version of a map. Changed tiles stay, and a warning tells what it lacks. */
FLS_API fls_result fls_scene_replace_map(fls_scene* scene, fls_sheet_id map, const fls_sheet* art);
/** Brings back any of a map's sprites that the game has despawned. */
FLS_API fls_result fls_scene_rebuild_map(fls_scene* scene, fls_sheet_id map);
/** A map's size, layers and custom properties. */
FLS_API fls_map_info fls_scene_map_info(fls_scene* scene, fls_sheet_id map);
/** The frame, in the map's sheet, that a cell shows; -1 if it is empty, or on failure. */
FLS_API int32_t fls_scene_tile(fls_scene* scene, fls_sheet_id map, const char* layer, fls_cell cell);
/** What a cell shows, with its flips. */
FLS_API fls_tile fls_scene_tile_with(fls_scene* scene, fls_sheet_id map, const char* layer, fls_cell cell);
/** Makes a cell show a frame, or nothing with -1. */
FLS_API fls_result fls_scene_set_tile(fls_scene* scene, fls_sheet_id map, const char* layer, fls_cell cell,
                                      int32_t frame, bool flip_x, bool flip_y);
/** Changes what a cell shows, with any of Tiled's flips. */
FLS_API fls_result fls_scene_set_tile_with(fls_scene* scene, fls_sheet_id map, const char* layer, fls_cell cell,
                                           fls_tile tile);
/** Gives a cell what the map itself has there again. */
FLS_API fls_result fls_scene_reset_tile(fls_scene* scene, fls_sheet_id map, const char* layer, fls_cell cell);
/** The class that the map gives the tile in a cell, or an empty text. */
FLS_API const char* fls_scene_tile_type(fls_scene* scene, fls_sheet_id map, const char* layer, fls_cell cell);
/** The class, the collision shapes and the custom properties of a tile. */
FLS_API fls_tile_info fls_scene_tile_info(fls_scene* scene, fls_sheet_id map, int32_t frame);
/** The value of a cell in an IntGrid layer of LDtk; 0 if it has none. */
FLS_API int32_t fls_scene_cell_value(fls_scene* scene, fls_sheet_id map, const char* layer, fls_cell cell);
/** The cell of a layer at a point of the world. */
FLS_API fls_cell fls_scene_cell_at(fls_scene* scene, fls_sheet_id map, const char* layer, fls_vec2 point);
/** Where the middle of a layer's cell is in the world. */
FLS_API fls_vec2 fls_scene_cell_center(fls_scene* scene, fls_sheet_id map, const char* layer, fls_cell cell);
/** Lists those of the map's `cells` whose boxes, in a layer, overlap an area of the world. */
FLS_API size_t fls_scene_cells_in(fls_scene* scene, fls_sheet_id map, const char* layer, fls_bounds area,
                                  fls_cell* cells, size_t capacity);
/** Where a position in a map's pixels is in the world. */
FLS_API fls_vec2 fls_scene_map_to_world(fls_scene* scene, fls_sheet_id map, fls_vec2 position);
/** Writes the layer of the scene that a layer of the map was put on. Returns false if it is on none. */
FLS_API bool fls_scene_map_scene_layer(fls_scene* scene, fls_sheet_id map, const char* layer, int32_t* scene_layer);
/** Lists the sprites that draw a layer, to tint, hide or tween. */
FLS_API size_t fls_scene_map_sprites(fls_scene* scene, fls_sheet_id map, const char* layer, fls_sprite_id* sprites,
                                     size_t capacity);
/** Writes the objects or entities of a layer, as many as fit. Returns how many there are. */
FLS_API size_t fls_scene_map_objects(fls_scene* scene, fls_sheet_id map, const char* layer, fls_map_object* objects,
                                     size_t capacity);
/** Writes a custom property of the object at that place in a layer's list. Returns false if it has none of that name.
 */
FLS_API bool fls_scene_object_property(fls_scene* scene, fls_sheet_id map, const char* layer, size_t object,
                                       const char* name, fls_property* property);

FLS_END
/* NOLINTEND */

#endif
