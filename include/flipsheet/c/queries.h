/** \file
 * Where sprites are: boxes, sockets, picking and searches by place.
 */
#ifndef FLIPSHEET_C_QUERIES_H
#define FLIPSHEET_C_QUERIES_H

/* NOLINTBEGIN: the checks are for C++. */
#include <flipsheet/c/cameras.h>
#include <flipsheet/c/scene.h>

FLS_BEGIN

/** A rectangle in the world, which may be rotated or skewed. */
typedef struct fls_box {
    fls_vec2 corners[4]; /**< Where the art's top left, top right, bottom right and bottom left went. */
} fls_box;

/** A line of the debug overlay, in the world. */
typedef struct fls_line {
    fls_vec2 from;
    fls_vec2 to;
    fls_color color;
} fls_line;

/** Narrows a search by place. */
typedef struct fls_query_desc {
    const char* box; /**< The box to test, or null for the trimmed frame. */
    int32_t first_layer;
    int32_t last_layer;
    uint32_t struct_size;
} fls_query_desc;
/** The default query: what stands in the world, and each sprite's trimmed frame. */
FLS_API void fls_init_query_desc(fls_query_desc* desc, size_t size);
FLS_DEFAULT(query_desc)

/** Narrows a pick. */
typedef struct fls_pick_desc {
    uint32_t struct_size;
    int32_t first_layer;
    int32_t last_layer;
    uint8_t alpha; /**< The least that the pixel has. */
} fls_pick_desc;
/** The default pick: any pixel that is not clear, in any layer. */
FLS_API void fls_init_pick_desc(fls_pick_desc* desc, size_t size);
FLS_DEFAULT(pick_desc)

/** What the debug overlay shows. */
typedef struct fls_overlay_desc {
    uint32_t struct_size;
    int32_t first_layer;
    int32_t last_layer;
    bool bounds;
    bool pivots;
    bool boxes;
    bool sockets;
    bool bones;
} fls_overlay_desc;
/** The default overlay: everything, in every layer. */
FLS_API void fls_init_overlay_desc(fls_overlay_desc* desc, size_t size);
FLS_DEFAULT(overlay_desc)

/** Writes the area around a named box of the current frame, or around the sprite if `name` is null. Returns false if
 * there is none. */
FLS_API bool fls_scene_box(fls_scene* scene, fls_sprite_id sprite, const char* name, fls_bounds* bounds);
/** Writes where a named box of the current frame is, as it is turned. Returns false if the frame lacks it. */
FLS_API bool fls_scene_box_corners(fls_scene* scene, fls_sprite_id sprite, const char* name, fls_box* box);
/** Writes where a named box is on the frame of a marker of the last update. Returns false if that frame lacks it. */
FLS_API bool fls_scene_event_box(fls_scene* scene, const fls_event* marker, const char* name, fls_box* box);
/** Writes the rectangle of a sprite's frame, text, mesh or pose, as it is turned. Returns false if it has none. */
FLS_API bool fls_scene_bounds(fls_scene* scene, fls_sprite_id sprite, fls_box* box);
/** The smallest upright area around a box. */
FLS_API fls_bounds fls_box_bounds(fls_box box);
/** Whether two boxes share any area. Those that only touch do not. */
FLS_API bool fls_box_overlaps(fls_box box, fls_box other);
/** Writes where a socket of the current frame is in the world. Returns false if the frame lacks it. */
FLS_API bool fls_scene_socket(fls_scene* scene, fls_sprite_id sprite, const char* name, fls_vec2* point);
/** The topmost sprite that is drawn at a point of the world; the null id if there is none. */
FLS_API fls_sprite_id fls_scene_pick(fls_scene* scene, fls_vec2 point);
/** The topmost sprite of some layers that is drawn at a point of the world; the null id if there is none. */
FLS_API fls_sprite_id fls_scene_pick_with(fls_scene* scene, fls_vec2 point, const fls_pick_desc* desc);
/** The same for a point of the viewport. It allows for parallax, and for layers that are fixed to the screen. */
FLS_API fls_sprite_id fls_scene_pick_on_screen(fls_scene* scene, const fls_camera* camera, fls_vec2 point,
                                               const fls_pick_desc* desc);
/** Lists the visible sprites whose trimmed frames overlap an area, from the bottom up. */
FLS_API size_t fls_scene_pick_area(fls_scene* scene, fls_bounds area, int32_t first_layer, int32_t last_layer,
                                   fls_sprite_id* found, size_t capacity);
/** Writes the visible sprites that overlap an area, as many as fit. Returns how many there are. `desc` may be null. */
FLS_API size_t fls_scene_query_area(fls_scene* scene, fls_bounds area, const fls_query_desc* desc, fls_sprite_id* found,
                                    size_t capacity);
/** The same for a circle. */
FLS_API size_t fls_scene_query_circle(fls_scene* scene, fls_vec2 center, float radius, const fls_query_desc* desc,
                                      fls_sprite_id* found, size_t capacity);
/** Lists lines that show the sprites' bounds, pivots, boxes, sockets and bones. */
FLS_API size_t fls_scene_debug_lines(fls_scene* scene, const fls_overlay_desc* desc, fls_line* lines, size_t capacity);

FLS_END
/* NOLINTEND */

#endif
