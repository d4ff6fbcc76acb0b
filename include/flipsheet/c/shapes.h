/** \file
 * Drawing a sprite's frame as a panel, a mesh, a trail or an endless background. The lists that a getter gives are
 * valid until the sprite changes, or this thread calls the next such getter.
 */
#ifndef FLIPSHEET_C_SHAPES_H
#define FLIPSHEET_C_SHAPES_H

/* NOLINTBEGIN: the checks are for C++. */
#include <flipsheet/c/base.h>

FLS_BEGIN

/** A frame that is drawn at another size without scaling its borders. */
typedef struct fls_panel_desc {
    fls_vec2 size;      /**< With an x of -1, that of the frame. */
    int32_t borders[4]; /**< Left, top, right and bottom. With a first of -1, those of the sheet. */
    fls_bounds crop;    /**< The part that is drawn, in fractions of the size. */
    bool tile_edges;
    bool tile_center;
    uint32_t struct_size;
    const char* slice; /**< The nine-slice to use, or null for the first. */
} fls_panel_desc;
/** The default panel: the size and the borders of the frame, stretched and not cropped. */
FLS_API void fls_init_panel_desc(fls_panel_desc* desc, size_t size);
FLS_DEFAULT(panel_desc)

/** Triangles over which a frame is stretched. */
typedef struct fls_mesh_desc {
    uint32_t struct_size;
    const fls_vec2* vertices; /**< In pixels, right and down. */
    size_t vertex_count;
    const fls_vec2* uvs; /**< The point of the frame that each shows, from 0 to 1. */
    size_t uv_count;
    const fls_color* colors; /**< None, or one for each. */
    size_t color_count;
    const uint16_t* triangles; /**< The numbers of three vertices for each. */
    size_t index_count;
} fls_mesh_desc;
/** An empty mesh. */
FLS_API void fls_init_mesh_desc(fls_mesh_desc* desc, size_t size);
FLS_DEFAULT(mesh_desc)

/** A ribbon along the way that a sprite has come. */
typedef struct fls_trail_desc {
    uint32_t struct_size;
    fls_time life;       /**< For how long a place stays on it. */
    const float* widths; /**< At even times from the sprite to the far end, like the colours. */
    size_t width_count;
    const fls_color* colors;
    size_t color_count;
    fls_vec2 across; /**< The direction along which the width lies, or zero for square to the way. */
} fls_trail_desc;
/** The default trail: it lasts 250 ms, and narrows from 4 pixels to none. */
FLS_API void fls_init_trail_desc(fls_trail_desc* desc, size_t size);
FLS_DEFAULT(trail_desc)

/** Draws a sprite as a nine-slice, a tiled fill or a cropped bar. With null, it is a plain frame again. */
FLS_API fls_result fls_scene_set_panel(fls_scene* scene, fls_sprite_id sprite, const fls_panel_desc* panel);
/** Fills in a description with a sprite's panel. Returns false if it has none. */
FLS_API bool fls_scene_panel(fls_scene* scene, fls_sprite_id sprite, fls_panel_desc* panel);
/** Stretches a sprite's frame over a mesh. With null, it is a plain frame again. */
FLS_API fls_result fls_scene_set_mesh(fls_scene* scene, fls_sprite_id sprite, const fls_mesh_desc* mesh);
/** Moves the vertices of a sprite's mesh, which has as many. */
FLS_API fls_result fls_scene_set_vertices(fls_scene* scene, fls_sprite_id sprite, const fls_vec2* vertices,
                                          size_t count);
/** Fills in a description with a sprite's mesh. Returns false if it has none. */
FLS_API bool fls_scene_mesh(fls_scene* scene, fls_sprite_id sprite, fls_mesh_desc* mesh);
/** Fills in a description with a whole frame stretched over an area. Its vertices go row by row. */
FLS_API fls_result fls_grid_mesh(fls_bounds area, int32_t columns, int32_t rows, fls_mesh_desc* mesh);
/** Fills in a description with a line of some width through points. */
FLS_API fls_result fls_line_mesh(const fls_vec2* points, size_t count, float width, bool closed, fls_mesh_desc* mesh);
/** Fills in a description with a ring of some width round the origin, or with null a filled circle. */
FLS_API fls_result fls_circle_mesh(fls_vec2 radii, const float* width, fls_mesh_desc* mesh);
/** Stretches a sprite's frame along the way that it has come. With null, it is a plain frame again. */
FLS_API fls_result fls_scene_set_trail(fls_scene* scene, fls_sprite_id sprite, const fls_trail_desc* trail);
/** Fills in a description with a sprite's trail. Returns false if it has none. */
FLS_API bool fls_scene_trail(fls_scene* scene, fls_sprite_id sprite, fls_trail_desc* trail);
/** Repeats a sprite's frame without end along either axis. */
FLS_API fls_result fls_scene_set_repeat(fls_scene* scene, fls_sprite_id sprite, bool x, bool y);

FLS_END
/* NOLINTEND */

#endif
