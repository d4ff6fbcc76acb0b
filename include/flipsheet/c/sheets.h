/** \file
 * Loading, reading and changing art before it is in a scene. Several threads may each work on a sheet at once.
 */
#ifndef FLIPSHEET_C_SHEETS_H
#define FLIPSHEET_C_SHEETS_H

/* NOLINTBEGIN: the checks are for C++. */
#include <flipsheet/c/animation.h>

FLS_BEGIN

/** How frames are filtered. */
enum fls_filter { FLS_FILTER_NEAREST, FLS_FILTER_LINEAR, FLS_FILTER_SMOOTH, FLS_FILTER_MIPMAP };
/** What a filter finds beyond the edge of a frame: its own texels, or transparency. */
enum fls_edge { FLS_EDGE_CLAMP, FLS_EDGE_SOFT };
/** How a packer turned a frame's pixels. */
enum fls_rotation { FLS_ROTATION_NONE, FLS_ROTATION_CLOCKWISE, FLS_ROTATION_HALF, FLS_ROTATION_COUNTERCLOCKWISE };

/** Gives the content of a file in the host's own archive, or returns false if there is no such file. The bytes are
 * copied before it is called again. */
typedef bool (*fls_read_file)(void* user, const char* path, const void** bytes, size_t* size);
/** Is told how many images or frames have been decoded. */
typedef void (*fls_progress)(void* user, size_t done, size_t total);

/** How a file is read. `LoadOptions`, in import/load.hpp, explains each field. */
typedef struct fls_load_desc {
    int32_t cell_width; /**< With `cell_height`, reads an image as a grid of such cells. */
    int32_t cell_height;
    int32_t margin;       /**< Pixels around the cells. */
    int32_t spacing;      /**< Pixels between them. */
    fls_time frame_ticks; /**< Of each frame, where the file gives no timing. */
    uint32_t struct_size;
    const int32_t* margin_y; /**< If it differs from `margin`. Each pointer may be null. */
    const int32_t* spacing_y;
    int32_t columns;
    int32_t rows;
    const fls_rect* rects;
    size_t rect_count;
    const fls_color* key_colors;
    size_t key_color_count;
    const fls_vec2* pivot;
    const char* const* layers;
    size_t layer_count;
    const char* const* hidden_layers;
    size_t hidden_layer_count;
    const char* const* box_layers;
    size_t box_layer_count;
    const char* const* socket_layers;
    size_t socket_layer_count;
    const char* const* normal_layers;
    size_t normal_layer_count;
    const char* const* exclude;
    size_t exclude_count;
    const char* normal_suffix;
    const char* node;
    const char* level;  /**< Of an LDtk project, for `fls_load_map`. */
    fls_read_file read; /**< Replaces the disk. */
    fls_progress progress;
    void* user;       /**< Is handed to those two, also when the file is reloaded. */
    int32_t max_side; /**< Unless they are 0, these replace the limits on an image's side, and on all pixels. */
    size_t max_pixels;
    bool apply_scale;
    bool slices_as_frames;
    bool strips;
    bool find_frames;
} fls_load_desc;
/** The default options: an image is one frame, and a frame with no timing lasts 100 ms. */
FLS_API void fls_init_load_desc(fls_load_desc* desc, size_t size);
FLS_DEFAULT(load_desc)

/** How sheets are packed into one. */
typedef struct fls_pack_desc {
    uint32_t struct_size;
    int32_t max_side; /**< Of a page. */
    int32_t padding;
    int32_t extrude; /**< Copies of each frame's edge pixels around it. */
    bool trim;
} fls_pack_desc;
/** The default options: trimmed frames, 2 pixels apart, on pages of up to 4,096 a side. */
FLS_API void fls_init_pack_desc(fls_pack_desc* desc, size_t size);
FLS_DEFAULT(pack_desc)

/** One picture of a sheet. */
typedef struct fls_frame {
    int32_t page;
    fls_rect rect;    /**< The trimmed pixels as they lie on the page. */
    int32_t rotation; /**< An `fls_rotation`. */
    fls_cell offset;  /**< Of the trimmed pixels, within the untrimmed frame. */
    fls_size size;    /**< Untrimmed. */
    fls_vec2 pivot;   /**< In pixels from the untrimmed top left. */
} fls_frame;

/** Reads a file of any supported format, or a folder of images. `desc` may be null. Like each call that makes a sheet,
 * it returns null on failure. */
FLS_API fls_sheet* fls_load(const char* path, const fls_load_desc* desc);
/** Reads a sheet from the bytes of a file. Any files that it names are looked for beside `name`. */
FLS_API fls_sheet* fls_load_from_memory(const void* bytes, size_t size, const char* name, const fls_load_desc* desc);
/** Packs loose images into one sheet. */
FLS_API fls_sheet* fls_load_images(const char* const* paths, size_t count, const fls_load_desc* desc);
/** Cuts an image into frames by the cells, columns, rows, margin and spacing of `desc`. */
FLS_API fls_sheet* fls_grid(fls_image image, const fls_load_desc* desc);
/** Makes a sheet of images and the frames that lie on them. */
FLS_API fls_sheet* fls_make_sheet(const fls_image* pages, size_t page_count, const fls_frame* frames,
                                  size_t frame_count);
/** A sheet of one white pixel, for plain rectangles. */
FLS_API fls_sheet* fls_solid_sheet(void);
/** Merges sheets into one, with all their clips, machines, boxes and sockets. */
FLS_API fls_sheet* fls_pack(const fls_sheet* const* sheets, size_t count, const fls_pack_desc* desc);
/** Frees a sheet. A scene that was given it has its own copy. Null is ignored. */
FLS_API void fls_sheet_destroy(fls_sheet* sheet);
/** Saves an image as a PNG file. */
FLS_API fls_result fls_save_png(fls_image image, const char* path);

/* ---- Reading. Texts and pixels are valid until the sheet changes ---- */

/** The name that identifies a sheet in saved games. */
FLS_API const char* fls_sheet_name(const fls_sheet* sheet);
/** Lists what loading guessed or ignored. */
FLS_API size_t fls_sheet_warnings(const fls_sheet* sheet, const char** warnings, size_t capacity);
/** How many frames a sheet has. */
FLS_API int32_t fls_sheet_frame_count(const fls_sheet* sheet);
/** Lists the name of each frame. */
FLS_API size_t fls_sheet_frame_names(const fls_sheet* sheet, const char** names, size_t capacity);
/** Writes the number of the first frame of that name. Returns false if there is none. */
FLS_API bool fls_sheet_find_frame(const fls_sheet* sheet, const char* name, int32_t* frame);
/** Lists the frames. */
FLS_API size_t fls_sheet_frames(const fls_sheet* sheet, fls_frame* frames, size_t capacity);
/** Lists the images that the frames lie on. A plain image file has one, which is that image. */
FLS_API size_t fls_sheet_pages(const fls_sheet* sheet, fls_image* pages, size_t capacity);
/** A frame's `rect` as fractions of its page. */
FLS_API fls_bounds fls_sheet_uv(const fls_sheet* sheet, int32_t frame);
/** A pixel of a frame, counted from its untrimmed top left. */
FLS_API fls_color fls_sheet_pixel(const fls_sheet* sheet, int32_t frame, fls_cell point);
/** Lists the names of the clips. */
FLS_API size_t fls_sheet_clips(const fls_sheet* sheet, const char** names, size_t capacity);
/** Lists the names of the sets of facings. */
FLS_API size_t fls_sheet_facing_sets(const fls_sheet* sheet, const char** names, size_t capacity);
/** Lists the names of the state machines. */
FLS_API size_t fls_sheet_machines(const fls_sheet* sheet, const char** names, size_t capacity);
/** Fills in a description with the clip of that name, whose timing is in `durations`. Returns false if there is none.
 */
FLS_API bool fls_sheet_find_clip(const fls_sheet* sheet, const char* name, fls_clip_desc* clip);
/** Writes a frame's box, in pixels from its untrimmed top left. Returns false if it has none of that name. */
FLS_API bool fls_sheet_box(const fls_sheet* sheet, const char* name, int32_t frame, fls_rect* box);
/** Writes a frame's socket likewise. Returns false if it has none of that name. */
FLS_API bool fls_sheet_socket(const fls_sheet* sheet, const char* name, int32_t frame, fls_vec2* point);

/* ---- Changing ---- */

/** Sets the name that identifies a sheet in saved games. */
FLS_API fls_result fls_sheet_set_name(fls_sheet* sheet, const char* name);
/** Puts each frame's pivot at a fraction of its size: 0.5, 1 is the feet. */
FLS_API fls_result fls_sheet_set_pivot(fls_sheet* sheet, fls_vec2 fraction);
/** Sets the `fls_filter` and the `fls_edge` with which the frames are drawn. */
FLS_API fls_result fls_sheet_set_sampling(fls_sheet* sheet, int32_t filter, int32_t edge);
/** Gives a sheet a palette, whose row 0 lists colours of the art, and each further row what a sprite may show instead.
 */
FLS_API fls_result fls_sheet_set_palette(fls_sheet* sheet, fls_image palette);
/** Gives each page a normal map. */
FLS_API fls_result fls_sheet_set_normals(fls_sheet* sheet, const fls_image* maps, size_t count);
/** Gives a frame a named rectangle, in pixels from its untrimmed top left. */
FLS_API fls_result fls_sheet_set_box(fls_sheet* sheet, const char* name, int32_t frame, fls_rect box);
/** Gives a frame a named point likewise. */
FLS_API fls_result fls_sheet_set_socket(fls_sheet* sheet, const char* name, int32_t frame, fls_vec2 point);
/** Gives a frame the borders that keep their size in a panel. The name is empty for a whole frame. */
FLS_API fls_result fls_sheet_set_nine_slice(fls_sheet* sheet, const char* name, int32_t frame, fls_rect bounds,
                                            fls_rect center);
/** Makes frames of the strips' cells, reusing any that exist, and lists their numbers. */
FLS_API size_t fls_sheet_add_strips(fls_sheet* sheet, const fls_strip* strips, size_t count, int32_t* frames,
                                    size_t capacity);
/** Adds a clip, or replaces the one of that name. */
FLS_API fls_result fls_sheet_add_clip(fls_sheet* sheet, const fls_clip_desc* desc);
/** Removes a clip, with the sets of facings and machines that use it. Returns whether there was one. */
FLS_API bool fls_sheet_remove_clip(fls_sheet* sheet, const char* name);
/** Adds a marker to a clip. */
FLS_API fls_result fls_sheet_add_marker(fls_sheet* sheet, const char* clip, fls_marker marker);
/** Adds a window to a clip. */
FLS_API fls_result fls_sheet_add_window(fls_sheet* sheet, const char* clip, fls_window window);
/** Makes each frame last a whole number of updates of a game that runs at `hz` a second. */
FLS_API fls_result fls_sheet_snap_clips(fls_sheet* sheet, int32_t hz);
/** Joins clips into a set of facings, clockwise from the right. An empty name mirrors its opposite. */
FLS_API fls_result fls_sheet_add_facing_set(fls_sheet* sheet, const char* name, const char* const* clips, size_t count);
/** Adds a state machine, or replaces the one of that name. */
FLS_API fls_result fls_sheet_add_machine(fls_sheet* sheet, const fls_machine_desc* desc);
/** Adds a particle effect, as a clip of that name. */
FLS_API fls_result fls_sheet_add_effect(fls_sheet* sheet, const char* name, const fls_emitter_desc* emitters,
                                        size_t count);
/** Does now, on any thread, the work on pixels that an upload needs. */
FLS_API fls_result fls_sheet_bake(const fls_sheet* sheet);

FLS_END
/* NOLINTEND */

#endif
