/** \file
 * The C API of flipsheet, in C99. Its CMake target is flipsheet::c. The manual describes each feature by its C++ name.
 *
 * No call throws or aborts. One that fails changes nothing, and returns an `fls_result` or else a null or zero value;
 * `fls_scene_result` and `fls_scene_error` then tell why. Text and paths are UTF-8. Times are ticks. Start each
 * description from its `fls_default_` function. An object is used by one thread at a time.
 */
#ifndef FLIPSHEET_FLIPSHEET_H
#define FLIPSHEET_FLIPSHEET_H

/* NOLINTBEGIN: the checks are for C++. */
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if !defined(FLS_SHARED)
#define FLS_API
#elif !defined(_WIN32)
#define FLS_API __attribute__((visibility("default")))
#elif defined(FLS_BUILDING)
#define FLS_API __declspec(dllexport)
#else
#define FLS_API __declspec(dllimport)
#endif

#ifdef __cplusplus
extern "C" {
#endif

/** A millisecond, and a frame at 24, 30, 60, 120 or 144 Hz, are each a whole number of ticks. */
#define FLS_TICKS_PER_SECOND INT64_C(705600000)
/** A lifetime that never ends. */
#define FLS_FOREVER INT64_MAX

/** How a call went. */
typedef enum fls_result {
    FLS_OK,
    FLS_ERROR_NULL,     /**< A pointer that is needed was null. */
    FLS_ERROR_STALE,    /**< An id was null, or what it stood for is gone. */
    FLS_ERROR_ARGUMENT, /**< A value was out of range, a name was unknown, or the call does not suit the sprite. */
    FLS_ERROR_FILE,     /**< A file or a snapshot could not be read, is damaged, or does not fit the scene. */
    FLS_ERROR_LIMIT,    /**< A stated limit was passed, or memory ran out. */
    FLS_ERROR_GL,       /**< The GL context is missing or too old, or a shader did not compile. */
    FLS_ERROR_INTERNAL  /**< Anything else. */
} fls_result;

/** How a layer is mixed with what lies below it. */
enum fls_blend { FLS_BLEND_NORMAL, FLS_BLEND_ADDITIVE, FLS_BLEND_MULTIPLY, FLS_BLEND_SCREEN, FLS_BLEND_CUTOUT };
/** Which sprite of a layer is on top: that of the later sheet, the one lower on screen, or the one with the greater
 * depth. */
enum fls_order { FLS_ORDER_SHEET, FLS_ORDER_Y, FLS_ORDER_DEPTH };
/** Where each line of a text goes. */
enum fls_align { FLS_ALIGN_LEFT, FLS_ALIGN_CENTER, FLS_ALIGN_RIGHT, FLS_ALIGN_START };
/** What an event reports. */
enum fls_event_kind {
    FLS_EVENT_LOOPED,
    FLS_EVENT_MARKER,
    FLS_EVENT_FINISHED,
    FLS_EVENT_WINDOW_CLOSED,
    FLS_EVENT_STATE_ENTERED,
    FLS_EVENT_WINDOW_OPENED,
    FLS_EVENT_TWEEN_FINISHED
};
/** The easing curves. */
enum fls_ease_curve {
    FLS_EASE_LINEAR,
    FLS_EASE_IN_SINE,
    FLS_EASE_OUT_SINE,
    FLS_EASE_IN_OUT_SINE,
    FLS_EASE_IN_QUAD,
    FLS_EASE_OUT_QUAD,
    FLS_EASE_IN_OUT_QUAD,
    FLS_EASE_IN_CUBIC,
    FLS_EASE_OUT_CUBIC,
    FLS_EASE_IN_OUT_CUBIC,
    FLS_EASE_IN_QUART,
    FLS_EASE_OUT_QUART,
    FLS_EASE_IN_OUT_QUART,
    FLS_EASE_IN_QUINT,
    FLS_EASE_OUT_QUINT,
    FLS_EASE_IN_OUT_QUINT,
    FLS_EASE_IN_EXPO,
    FLS_EASE_OUT_EXPO,
    FLS_EASE_IN_OUT_EXPO,
    FLS_EASE_IN_CIRC,
    FLS_EASE_OUT_CIRC,
    FLS_EASE_IN_OUT_CIRC,
    FLS_EASE_IN_BACK,
    FLS_EASE_OUT_BACK,
    FLS_EASE_IN_OUT_BACK,
    FLS_EASE_IN_ELASTIC,
    FLS_EASE_OUT_ELASTIC,
    FLS_EASE_IN_OUT_ELASTIC,
    FLS_EASE_IN_BOUNCE,
    FLS_EASE_OUT_BOUNCE,
    FLS_EASE_IN_OUT_BOUNCE
};
/** Bits for what an attached sprite takes from its parent. */
enum fls_inherit {
    FLS_INHERIT_POSITION = 1,
    FLS_INHERIT_ROTATION = 2,
    FLS_INHERIT_SCALE = 4,
    FLS_INHERIT_FLIP = 8,
    FLS_INHERIT_LAYER = 16,
    FLS_INHERIT_VISIBILITY = 32,
    FLS_INHERIT_HEIGHT = 64,
    FLS_INHERIT_OPACITY = 128,
    FLS_INHERIT_TINT = 384,
    FLS_INHERIT_FLASH = 512,
    FLS_INHERIT_HIT_STOP = 1024,
    FLS_INHERIT_TIME = 2048,
    FLS_INHERIT_USUAL = 3327,
    FLS_INHERIT_ALL = 4095
};
/** Bits for the properties that a tween changes. `FLS_TWEEN_CUSTOM << 1` is the second custom value, and so on. */
enum fls_tween_property {
    FLS_TWEEN_POSITION = 1,
    FLS_TWEEN_SCALE = 2,
    FLS_TWEEN_ROTATION = 4,
    FLS_TWEEN_TINT = 8,
    FLS_TWEEN_OPACITY = 16,
    FLS_TWEEN_FLASH = 32,
    FLS_TWEEN_DEPTH = 64,
    FLS_TWEEN_HEIGHT = 128,
    FLS_TWEEN_LETTERS = 256,
    FLS_TWEEN_CUSTOM = 512,
    FLS_TWEEN_SKEW = 8192
};

/** Sheets, sprites and the time that animates them. It needs no GL. */
typedef struct fls_scene fls_scene;
/** Draws scenes with OpenGL. */
typedef struct fls_renderer fls_renderer;
/** Any function of GL. */
typedef void (*fls_gl_function)(void);
/** Finds a function of GL by its name. */
typedef fls_gl_function (*fls_gl_loader)(const char* name);

/** The id of a sheet. In every id, all zeros is null, and one whose object is gone is stale. */
typedef struct fls_sheet_id {
    uint32_t index;
    uint32_t generation;
} fls_sheet_id;
/** The id of a clip, or of a set of facings. */
typedef struct fls_clip_id {
    uint32_t index;
    uint32_t generation;
} fls_clip_id;
/** The id of a state machine. */
typedef struct fls_machine_id {
    uint32_t index;
    uint32_t generation;
} fls_machine_id;
/** The id of a sprite. Its `index` is small and reused, so it can index your own arrays. */
typedef struct fls_sprite_id {
    uint32_t index;
    uint32_t generation;
} fls_sprite_id;
/** The id of a material. */
typedef struct fls_material_id {
    uint32_t index;
    uint32_t generation;
} fls_material_id;

/** The id of a tween. */
typedef struct fls_tween_id {
    fls_sprite_id sprite;
    uint32_t number;
} fls_tween_id;

/** A point or a size. */
typedef struct fls_vec2 {
    float x;
    float y;
} fls_vec2;

/** A cell of a map. */
typedef struct fls_cell {
    int32_t x;
    int32_t y;
} fls_cell;

/** An upright area. */
typedef struct fls_bounds {
    fls_vec2 low;
    fls_vec2 high;
} fls_bounds;

/** An sRGB colour with straight alpha. */
typedef struct fls_color {
    uint8_t r;
    uint8_t g;
    uint8_t b;
    uint8_t a;
} fls_color;

/** How a scene is made. */
typedef struct fls_scene_desc {
    bool y_up; /**< Whether y grows upwards in the world. */
} fls_scene_desc;

/** How a file is read. */
typedef struct fls_load_desc {
    int32_t cell_width; /**< With `cell_height`, reads an image as a grid of such cells. */
    int32_t cell_height;
    int32_t margin;      /**< Pixels around the cells. */
    int32_t spacing;     /**< Pixels between them. */
    int64_t frame_ticks; /**< Of each frame, where the file gives no timing. */
} fls_load_desc;

/** How a layer is drawn. */
typedef struct fls_layer_desc {
    int32_t blend;        /**< An `fls_blend`. */
    int32_t order;        /**< An `fls_order`. */
    fls_vec2 parallax;    /**< How far it scrolls when the camera moves by 1. */
    bool fixed_to_screen; /**< It ignores the camera, as a HUD does. */
} fls_layer_desc;

/** How a clip starts. */
typedef struct fls_play_desc {
    double speed;
    int64_t offset; /**< Ticks of the clip that have already passed. */
    bool paused;
    bool despawn_at_end;
    bool keep_phase; /**< It goes on from as far through as the old clip was. */
    bool in_step;    /**< It shares a clock with all others that start like this. */
} fls_play_desc;

/** A new sprite. */
typedef struct fls_sprite_desc {
    fls_clip_id clip;
    fls_machine_id machine;
    fls_sheet_id sheet;
    uint64_t user; /**< Your own value, which events hand back. */
    fls_play_desc play;
    fls_vec2 position;
    fls_vec2 scale;
    float rotation;
    float depth;
    float height;
    fls_color tint;
    int32_t frame;
    int32_t layer;
    int32_t group;
    bool flip_x;
    bool flip_y;
    bool visible;
    bool report_loops;
    bool report_states; /**< Whether it gives events for states and windows. */
} fls_sprite_desc;

/** Values that lie `stride` bytes apart, or side by side with 0. A null `data` leaves the array out. */
typedef struct fls_array {
    const void* data;
    size_t stride;
} fls_array;

/** New values for many sprites, in the order of their ids. */
typedef struct fls_sprite_arrays {
    fls_array positions; /**< Of `fls_vec2`. */
    fls_array scales;    /**< Of `fls_vec2`. */
    fls_array rotations; /**< Of `float`. */
    fls_array flips_x;   /**< Of `bool`. */
    fls_array flips_y;   /**< Of `bool`. */
    fls_array tints;     /**< Of `fls_color`. */
    fls_array depths;    /**< Of `float`. */
    fls_array headings;  /**< Of `fls_vec2`. */
} fls_sprite_arrays;

/** A frame that is drawn at another size without scaling its borders. */
typedef struct fls_panel_desc {
    fls_vec2 size;      /**< With an x of -1, that of the frame. */
    int32_t borders[4]; /**< Left, top, right and bottom. With a first of -1, those of the sheet. */
    fls_bounds crop;    /**< The part that is drawn, in fractions of the size. */
    bool tile_edges;
    bool tile_center;
} fls_panel_desc;

/** How a sprite follows its parent. */
typedef struct fls_attach_desc {
    const char* socket; /**< Null for the pivot. */
    fls_vec2 offset;    /**< This and the next two go on top of what it inherits. */
    fls_vec2 scale;
    float rotation;
    int32_t order;    /**< Above the parent if positive and below if negative, within 100. */
    uint32_t inherit; /**< `fls_inherit` bits. */
    bool share_clock; /**< It shows its own clip that has the name of the parent's. */
} fls_attach_desc;

/** One tween, or one step of a sequence. */
typedef struct fls_tween_desc {
    int64_t duration; /**< Of one way. */
    int64_t delay;
    const char* name;    /**< Handed back in its event. It may be null. */
    uint32_t properties; /**< `fls_tween_property` bits, which say which of the next ten, and `skew`, count. */
    fls_vec2 position;
    fls_vec2 scale;
    float rotation;
    fls_color tint;
    float opacity;
    fls_color flash;
    float depth;
    float height;
    float letters;
    float custom[4];
    int32_t ease;    /**< An `fls_ease_curve`. */
    int32_t steps;   /**< Above 0, that many jumps in place of `ease`. */
    float bezier[4]; /**< Unless all are 0, the control points of a curve in place of `ease`. */
    int32_t repeat;  /**< 0 is endless. */
    int32_t shakes;  /**< Above 0, it swings by the values that many times. */
    bool yoyo;
    bool relative;      /**< The values are amounts, and not targets. */
    bool with_previous; /**< It starts with the step before it. */
    bool despawn_at_end;
    float skew;
} fls_tween_desc;

/** Every occurrence of one thing, for one sprite and clip, within the last update. */
typedef struct fls_event {
    fls_sprite_id sprite;
    fls_clip_id clip;
    uint64_t user;
    int64_t count;
    int64_t first; /**< Ticks from the start of the update. */
    int64_t last;
    const char*
        name;       /**< Of the marker, window, state or tween. It is never null, and is valid until the next update. */
    int32_t kind;   /**< An `fls_event_kind`. */
    uint32_t tween; /**< The `number` of a tween's id. */
} fls_event;

/** Narrows a search by place. */
typedef struct fls_query_desc {
    const char* box; /**< The box to test, or null for the trimmed frame. */
    int32_t first_layer;
    int32_t last_layer;
} fls_query_desc;

/** Colours the characters that begin at the bytes from `begin` up to `end`. */
typedef struct fls_color_span {
    size_t begin;
    size_t end;
    fls_color color;
} fls_color_span;

/** How a text is laid out. */
typedef struct fls_text_desc {
    const fls_color_span* colors;
    size_t color_count;
    float width;    /**< Lines wrap to it, unless it is 0. */
    int32_t align;  /**< An `fls_align`. */
    fls_vec2 pivot; /**< As a fraction of the text's size. */
    float letter_spacing;
    float line_spacing;
} fls_text_desc;

/** How a map is shown. */
typedef struct fls_map_desc {
    const char* level;        /**< Of an LDtk project, or null for the first. */
    const char* sorted_layer; /**< A layer of the map to sort by y with sprites, or null. */
    fls_vec2 position;
    int32_t first_layer;        /**< The scene's layer for the map's lowest. */
    int32_t sorted_scene_layer; /**< The one for `sorted_layer`. */
    int32_t group;              /**< The time group of its animated tiles. */
} fls_map_desc;

/** An object of Tiled, or an entity of LDtk. Its texts are valid until the map changes. */
typedef struct fls_map_object {
    const char* name;
    const char* type;
    fls_vec2 position; /**< Of its pivot, in the world. */
    fls_vec2 size;
    fls_vec2 pivot;
    float rotation;
    int32_t frame; /**< Of its tile, or -1. */
} fls_map_object;

/** A custom property. Only the field of its kind is set. */
typedef struct fls_property {
    double number;    /**< Also 0 or 1 for a boolean. */
    const char* text; /**< Never null. */
    fls_color color;
} fls_property;

/** A 2D view. */
typedef struct fls_camera {
    int32_t width; /**< Of the viewport, in pixels. */
    int32_t height;
    fls_vec2 center; /**< The point of the world in the middle. */
    float zoom;
    float rotation;
    bool whole_pixels; /**< Keeps the zoom and each sprite on whole pixels. */
} fls_camera;

/** One draw of a scene. */
typedef struct fls_draw_desc {
    const float* matrix; /**< Sixteen floats, column by column, in place of `camera`. It may be null. */
    fls_camera camera;
    int32_t first_layer;
    int32_t last_layer;
    int32_t view;    /**< Give each camera of one scene its own number. */
    uint32_t target; /**< 0 for the bound framebuffer. */
} fls_draw_desc;

/** What a draw took. */
typedef struct fls_draw_stats {
    uint64_t quads;
    uint64_t bytes_uploaded;
    int32_t draw_calls;
} fls_draw_stats;

/* ---- Scenes ---- */

/** The default options: y grows downwards. */
FLS_API fls_scene_desc fls_default_scene_desc(void);
/** Makes an empty scene. `desc` may be null. Returns null if memory runs out. */
FLS_API fls_scene* fls_scene_create(const fls_scene_desc* desc);
/** Frees a scene, with all that is in it. Null is ignored. */
FLS_API void fls_scene_destroy(fls_scene* scene);
/** The result of the last call on a scene. For null, that of this thread's last call that had no object or could not
 * make one. */
FLS_API fls_result fls_scene_result(const fls_scene* scene);
/** The message of that call, in UTF-8; never null. It is valid until the next call. After a success it is empty, or a
 * warning. */
FLS_API const char* fls_scene_error(const fls_scene* scene);
/** Lets `ticks` pass. There are `FLS_TICKS_PER_SECOND` in a second. */
FLS_API fls_result fls_scene_update(fls_scene* scene, int64_t ticks);
/** Writes the events of the last update to `events`, as many as fit. Returns how many there are. */
FLS_API size_t fls_scene_events(fls_scene* scene, fls_event* events, size_t capacity);
/** Sets how a layer is blended, ordered and scrolled. A greater number is on top. */
FLS_API fls_result fls_scene_configure_layer(fls_scene* scene, int32_t layer, const fls_layer_desc* desc);
/** The default layer: blended, ordered by sheet, and moving with the camera. */
FLS_API fls_layer_desc fls_default_layer_desc(void);
/** Pauses or resumes a time group, from 0 to 255. */
FLS_API fls_result fls_scene_set_group_paused(fls_scene* scene, int32_t group, bool paused);
/** Makes a time group run at a multiple, zero or more, of normal speed. */
FLS_API fls_result fls_scene_set_group_scale(fls_scene* scene, int32_t group, double scale);
/** Makes a snapshot of the sprites. `*bytes` belongs to the scene, and is valid until its next snapshot. */
FLS_API fls_result fls_scene_snapshot(fls_scene* scene, const void** bytes, size_t* size);
/** Restores a snapshot. With `lenient`, as for a saved game, content is matched by name and may have changed. */
FLS_API fls_result fls_scene_restore(fls_scene* scene, const void* bytes, size_t size, bool lenient);
/** A hash of all that a snapshot holds, which is the same on every platform. */
FLS_API uint64_t fls_scene_checksum(fls_scene* scene);

/* ---- Sheets, clips and machines ---- */

/** The default options: an image is one frame, and a frame with no timing lasts 100 ms. */
FLS_API fls_load_desc fls_default_load_desc(void);
/** Loads a file of any supported format, or a sheet file. `desc` may be null. The same file and description give the
 * same sheet again, which `fls_scene_reload` keeps up to date. */
FLS_API fls_result fls_scene_load_sheet(fls_scene* scene, const char* path, const fls_load_desc* desc,
                                        fls_sheet_id* sheet);
/** Loads a sheet from the bytes of a file. Any files that it names are looked for beside `name`. */
FLS_API fls_result fls_scene_load_sheet_from_memory(fls_scene* scene, const void* bytes, size_t size, const char* name,
                                                    const fls_load_desc* desc, fls_sheet_id* sheet);
/** Adds a sheet of one white pixel, for plain rectangles. */
FLS_API fls_sheet_id fls_scene_add_solid_sheet(fls_scene* scene);
/** Removes a sheet, a font or a map, and despawns the sprites that show it. */
FLS_API fls_result fls_scene_remove_sheet(fls_scene* scene, fls_sheet_id sheet);
/** How many frames a sheet has. */
FLS_API int32_t fls_scene_frame_count(fls_scene* scene, fls_sheet_id sheet);
/** Loads again each sheet and map whose files have changed, and counts them in `count`, which may be null. If one
 * fails, its old art plays on and this returns its error. */
FLS_API fls_result fls_scene_reload(fls_scene* scene, int32_t* count);
/** The id of a clip, or of a set of facings. */
FLS_API fls_clip_id fls_scene_clip(fls_scene* scene, fls_sheet_id sheet, const char* name);
/** Adds a clip of those frames, or replaces the one of that name. It plays `repeat` times, or for ever with 0. */
FLS_API fls_clip_id fls_scene_add_clip(fls_scene* scene, fls_sheet_id sheet, const char* name, const int32_t* frames,
                                       size_t count, double fps, int32_t repeat);
/** The id of a state machine that came with a sheet, from its sheet file. */
FLS_API fls_machine_id fls_scene_machine(fls_scene* scene, fls_sheet_id sheet, const char* name);

/* ---- Sprites ---- */

/** The default sprite: unscaled, white, visible and at normal speed. Give it a clip, a machine, or a sheet and a frame.
 */
FLS_API fls_sprite_desc fls_default_sprite_desc(void);
/** Makes a sprite. Returns the null id on failure. */
FLS_API fls_sprite_id fls_scene_spawn(fls_scene* scene, const fls_sprite_desc* desc);
/** Makes `count` sprites, from descriptions that lie `stride` bytes apart; with 0, all from one. On a failure it makes
 * none. */
FLS_API fls_result fls_scene_spawn_many(fls_scene* scene, const fls_sprite_desc* descs, size_t count, size_t stride,
                                        fls_sprite_id* sprites);
/** Removes a sprite, and all that are attached to it. */
FLS_API fls_result fls_scene_despawn(fls_scene* scene, fls_sprite_id sprite);
/** Removes many sprites. Stale ids are passed over. */
FLS_API fls_result fls_scene_despawn_many(fls_scene* scene, const fls_sprite_id* sprites, size_t count);
/** Whether a sprite exists. A stale id is no error here. */
FLS_API bool fls_scene_contains(fls_scene* scene, fls_sprite_id sprite);
/** How many sprites there are. */
FLS_API size_t fls_scene_size(fls_scene* scene);
/** Sets values of many sprites, straight from the caller's arrays. Stale ids and numbers that are not finite are passed
 * over. */
FLS_API fls_result fls_scene_set_many(fls_scene* scene, const fls_sprite_id* sprites, size_t count,
                                      const fls_sprite_arrays* arrays);
/** Reads the positions of many sprites into values that lie `stride` bytes apart, or side by side with 0. */
FLS_API fls_result fls_scene_get_positions(fls_scene* scene, const fls_sprite_id* sprites, size_t count,
                                           fls_vec2* positions, size_t stride);
/** Moves a sprite's pivot to a point of the world. */
FLS_API fls_result fls_scene_set_position(fls_scene* scene, fls_sprite_id sprite, fls_vec2 position);
/** Sets how much a sprite is enlarged. */
FLS_API fls_result fls_scene_set_scale(fls_scene* scene, fls_sprite_id sprite, fls_vec2 scale);
/** Turns a sprite about its pivot: clockwise on screen when y is down. */
FLS_API fls_result fls_scene_set_rotation(fls_scene* scene, fls_sprite_id sprite, float radians);
/** Leans a sprite: a point h pixels above its pivot moves h * tan(radians) to the right. */
FLS_API fls_result fls_scene_set_skew(fls_scene* scene, fls_sprite_id sprite, float radians);
/** Mirrors a sprite about its pivot. */
FLS_API fls_result fls_scene_set_flip(fls_scene* scene, fls_sprite_id sprite, bool x, bool y);
/** Sets the colour that multiplies a sprite's art. Its alpha is the opacity. */
FLS_API fls_result fls_scene_set_tint(fls_scene* scene, fls_sprite_id sprite, fls_color tint);
/** Sets the colour that is mixed into a sprite's, by its alpha. */
FLS_API fls_result fls_scene_set_flash(fls_scene* scene, fls_sprite_id sprite, fls_color flash);
/** Sets the colour of a sprite's outline; transparent for none. */
FLS_API fls_result fls_scene_set_outline(fls_scene* scene, fls_sprite_id sprite, fls_color outline);
/** Chooses a row of the sheet's palette. */
FLS_API fls_result fls_scene_set_palette_row(fls_scene* scene, fls_sprite_id sprite, int32_t row);
/** Has a sprite add light to what is below it, or not. */
FLS_API fls_result fls_scene_set_additive(fls_scene* scene, fls_sprite_id sprite, int32_t additive);
/** Sets one of the four values, from 0 to 3, that a material can read. */
FLS_API fls_result fls_scene_set_custom(fls_scene* scene, fls_sprite_id sprite, int32_t index, float value);
/** Shows or hides a sprite. */
FLS_API fls_result fls_scene_set_visible(fls_scene* scene, fls_sprite_id sprite, bool visible);
/** Moves a sprite to the top of a layer. */
FLS_API fls_result fls_scene_set_layer(fls_scene* scene, fls_sprite_id sprite, int32_t layer);
/** Sets the value by which a layer with an order sorts a sprite. */
FLS_API fls_result fls_scene_set_depth(fls_scene* scene, fls_sprite_id sprite, float depth);
/** Lifts a sprite's picture, but not the point by which it is sorted. */
FLS_API fls_result fls_scene_set_height(fls_scene* scene, fls_sprite_id sprite, float height);
/** Gives a sprite a pivot of its own, as a fraction of its size. With null, it has each frame's. */
FLS_API fls_result fls_scene_set_pivot(fls_scene* scene, fls_sprite_id sprite, const fls_vec2* fraction);
/** Cuts a sprite and its descendants to a rectangle, in pixels from its pivot. With null, it has no mask. */
FLS_API fls_result fls_scene_set_mask(fls_scene* scene, fls_sprite_id sprite, const fls_bounds* area);
/** Makes a sprite still, showing that frame of its sheet. */
FLS_API fls_result fls_scene_set_frame(fls_scene* scene, fls_sprite_id sprite, int32_t frame);
/** Draws a sprite as a nine-slice, a tiled fill or a cropped bar. With null, it is a plain frame again. */
FLS_API fls_result fls_scene_set_panel(fls_scene* scene, fls_sprite_id sprite, const fls_panel_desc* desc);
/** Makes a sprite follow another. `desc` may be null. */
FLS_API fls_result fls_scene_attach(fls_scene* scene, fls_sprite_id sprite, fls_sprite_id parent,
                                    const fls_attach_desc* desc);
/** Ends that, and leaves the sprite where it is. */
FLS_API fls_result fls_scene_detach(fls_scene* scene, fls_sprite_id sprite);
/** The default panel: the size and the borders of the frame, stretched and not cropped. */
FLS_API fls_panel_desc fls_default_panel_desc(void);
/** The default attachment: on the parent's pivot, just above it, with `FLS_INHERIT_USUAL`. */
FLS_API fls_attach_desc fls_default_attach_desc(void);
/** The number, in its sheet, of the frame that a sprite shows; -1 on failure. */
FLS_API int32_t fls_scene_frame(fls_scene* scene, fls_sprite_id sprite);
/** Where a sprite's pivot is in the world. */
FLS_API fls_vec2 fls_scene_position(fls_scene* scene, fls_sprite_id sprite);
/** The `user` value that a sprite was spawned with. */
FLS_API uint64_t fls_scene_user(fls_scene* scene, fls_sprite_id sprite);
/** Writes the area around a named box of the current frame, or around the sprite if `name` is null. Returns false if
 * there is none. */
FLS_API bool fls_scene_box(fls_scene* scene, fls_sprite_id sprite, const char* name, fls_bounds* bounds);
/** Writes where a socket of the current frame is in the world. Returns false if the frame lacks it. */
FLS_API bool fls_scene_socket(fls_scene* scene, fls_sprite_id sprite, const char* name, fls_vec2* point);
/** The topmost sprite that is drawn at a point of the world; the null id if there is none. */
FLS_API fls_sprite_id fls_scene_pick(fls_scene* scene, fls_vec2 point);
/** The default query: every layer, and each sprite's trimmed frame. */
FLS_API fls_query_desc fls_default_query_desc(void);
/** Writes the visible sprites that overlap an area, as many as fit. Returns how many there are. `desc` may be null. */
FLS_API size_t fls_scene_query_area(fls_scene* scene, fls_bounds area, const fls_query_desc* desc, fls_sprite_id* found,
                                    size_t capacity);
/** The same for a circle. */
FLS_API size_t fls_scene_query_circle(fls_scene* scene, fls_vec2 center, float radius, const fls_query_desc* desc,
                                      fls_sprite_id* found, size_t capacity);

/* ---- Playing, state machines and tweens ---- */

/** The default way to start a clip: from its beginning, at normal speed. */
FLS_API fls_play_desc fls_default_play_desc(void);
/** Plays a clip, unless the sprite has it already. It ends any queue or machine. `desc` may be null. */
FLS_API fls_result fls_scene_play(fls_scene* scene, fls_sprite_id sprite, fls_clip_id clip, const fls_play_desc* desc);
/** Plays a clip after all that is before it. */
FLS_API fls_result fls_scene_queue(fls_scene* scene, fls_sprite_id sprite, fls_clip_id clip, double speed);
/** Plays the current clip again from its start. */
FLS_API fls_result fls_scene_restart(fls_scene* scene, fls_sprite_id sprite);
/** Takes away the clip, and any queue or machine. The sprite holds its frame. */
FLS_API fls_result fls_scene_stop(fls_scene* scene, fls_sprite_id sprite);
/** Lets the clip leave its loop, play its outro and finish. */
FLS_API fls_result fls_scene_release(fls_scene* scene, fls_sprite_id sprite);
/** Jumps to a time in the current clip. */
FLS_API fls_result fls_scene_seek(fls_scene* scene, fls_sprite_id sprite, int64_t ticks);
/** Sets the speed of the current clip. Negative plays it backwards. */
FLS_API fls_result fls_scene_set_speed(fls_scene* scene, fls_sprite_id sprite, double speed);
/** Pauses or resumes the current clip. */
FLS_API fls_result fls_scene_set_paused(fls_scene* scene, fls_sprite_id sprite, bool paused);
/** Makes all of a sprite's time run at a multiple, zero or more, of its group's. */
FLS_API fls_result fls_scene_set_time_scale(fls_scene* scene, fls_sprite_id sprite, double scale);
/** Moves a sprite to a time group, from 0 to 255. */
FLS_API fls_result fls_scene_set_group(fls_scene* scene, fls_sprite_id sprite, int32_t group);
/** Freezes a sprite's clip and tweens for a time. */
FLS_API fls_result fls_scene_hit_stop(fls_scene* scene, fls_sprite_id sprite, int64_t ticks);
/** Turns a sprite to a heading, which chooses among a set of facings. */
FLS_API fls_result fls_scene_face(fls_scene* scene, fls_sprite_id sprite, fls_vec2 heading);
/** Hands a sprite to a state machine, in its first state. */
FLS_API fls_result fls_scene_run(fls_scene* scene, fls_sprite_id sprite, fls_machine_id machine);
/** Sets a parameter of a sprite's machine. */
FLS_API fls_result fls_scene_set_parameter(fls_scene* scene, fls_sprite_id sprite, const char* name, float value);
/** Sets a trigger of a sprite's machine. Unless `lifetime` is `FLS_FOREVER`, it is forgotten after that many ticks. */
FLS_API fls_result fls_scene_trigger(fls_scene* scene, fls_sprite_id sprite, const char* name, int64_t lifetime);
/** Forgets a trigger that has not been consumed. */
FLS_API fls_result fls_scene_clear_trigger(fls_scene* scene, fls_sprite_id sprite, const char* name);
/** Sets one parameter of many sprites, from floats that lie `stride` bytes apart, or side by side with 0. */
FLS_API fls_result fls_scene_set_parameters(fls_scene* scene, const fls_sprite_id* sprites, size_t count,
                                            const char* name, const float* values, size_t stride);
/** The name of the state of a sprite's machine, or an empty text. It is valid until content changes. */
FLS_API const char* fls_scene_state(fls_scene* scene, fls_sprite_id sprite);
/** Whether a sprite's clip has finished. */
FLS_API bool fls_scene_finished(fls_scene* scene, fls_sprite_id sprite);
/** Whether a sprite's clip is in the window of that name. */
FLS_API bool fls_scene_in_window(fls_scene* scene, fls_sprite_id sprite, const char* name);
/** The default tween: linear, played once, and with no properties. */
FLS_API fls_tween_desc fls_default_tween_desc(void);
/** Starts a tween. Returns one whose `number` is 0 on failure. */
FLS_API fls_tween_id fls_scene_tween(fls_scene* scene, fls_sprite_id sprite, const fls_tween_desc* desc);
/** Starts `count` steps, one after another, as one tween. `repeat` and `yoyo` are for the whole. */
FLS_API fls_tween_id fls_scene_tween_sequence(fls_scene* scene, fls_sprite_id sprite, const fls_tween_desc* steps,
                                              size_t count, int32_t repeat, bool yoyo);
/** Stops a tween where it is, with no event. */
FLS_API fls_result fls_scene_cancel_tween(fls_scene* scene, fls_tween_id tween);
/** Gives the sprite a tween's last values now. The next update has its event. */
FLS_API fls_result fls_scene_finish_tween(fls_scene* scene, fls_tween_id tween);
/** Whether a tween is running, or waiting for its delay. A stale id is no error here. */
FLS_API bool fls_scene_tweening(fls_scene* scene, fls_tween_id tween);
/** The share of the way that an `FLS_EASE_` curve has covered when the share `t` of the time has passed. */
FLS_API float fls_ease(int32_t curve, float t);

/* ---- Text. A font is named by the id of its sheet ---- */

/** Loads a BMFont, or a TrueType font at `size` pixels. `characters`, those that get frames in its sheet, may be null.
 */
FLS_API fls_result fls_scene_load_font(fls_scene* scene, const char* path, float size, const char* characters,
                                       fls_sheet_id* font);
/** Loads an image whose cells show `characters`, in order, as a font. `spacing` is added after each. */
FLS_API fls_result fls_scene_load_grid_font(fls_scene* scene, const char* path, int32_t cell_width, int32_t cell_height,
                                            const char* characters, int32_t spacing, fls_sheet_id* font);
/** Has a font take the characters that it lacks from another, after its earlier fallbacks. */
FLS_API fls_result fls_scene_add_fallback(fls_scene* scene, fls_sheet_id font, fls_sheet_id fallback);
/** The default style: one colour, aligned at the start, not wrapped, with its pivot at the top left. */
FLS_API fls_text_desc fls_default_text_desc(void);
/** Makes a sprite that shows UTF-8 text. Either description may be null. */
FLS_API fls_sprite_id fls_scene_spawn_text(fls_scene* scene, fls_sheet_id font, const char* text,
                                           const fls_sprite_desc* sprite, const fls_text_desc* style);
/** Replaces a sprite's text. `style` may be null. */
FLS_API fls_result fls_scene_set_text(fls_scene* scene, fls_sprite_id sprite, const char* text,
                                      const fls_text_desc* style);
/** The width and height that a text would have. `style` may be null. */
FLS_API fls_vec2 fls_scene_measure_text(fls_scene* scene, fls_sheet_id font, const char* text,
                                        const fls_text_desc* style);
/** How many letters of a sprite's text draw something. */
FLS_API int32_t fls_scene_letters(fls_scene* scene, fls_sprite_id sprite);
/** Shows only the first `count` of those letters. */
FLS_API fls_result fls_scene_reveal(fls_scene* scene, fls_sprite_id sprite, int32_t count);

/* ---- Tile maps. A map is named by the id of its sheet ---- */

/** The default options: the first level, from layer -1000 up, with nothing sorted. */
FLS_API fls_map_desc fls_default_map_desc(void);
/** Loads and shows a Tiled map or an LDtk level, which then hot-reloads. `desc` may be null. */
FLS_API fls_result fls_scene_load_map(fls_scene* scene, const char* path, const fls_map_desc* desc, fls_sheet_id* map);
/** The frame, in the map's sheet, that a cell shows; -1 if it is empty, or on failure. */
FLS_API int32_t fls_scene_tile(fls_scene* scene, fls_sheet_id map, const char* layer, fls_cell cell);
/** Makes a cell show a frame, or nothing with -1. */
FLS_API fls_result fls_scene_set_tile(fls_scene* scene, fls_sheet_id map, const char* layer, fls_cell cell,
                                      int32_t frame, bool flip_x, bool flip_y);
/** The class that the map gives the tile in a cell, or an empty text. It is valid until the map changes. */
FLS_API const char* fls_scene_tile_type(fls_scene* scene, fls_sheet_id map, const char* layer, fls_cell cell);
/** The value of a cell in an IntGrid layer of LDtk; 0 if it has none. */
FLS_API int32_t fls_scene_cell_value(fls_scene* scene, fls_sheet_id map, const char* layer, fls_cell cell);
/** The cell of a layer at a point of the world. */
FLS_API fls_cell fls_scene_cell_at(fls_scene* scene, fls_sheet_id map, const char* layer, fls_vec2 point);
/** Writes the objects or entities of a layer, as many as fit. Returns how many there are. */
FLS_API size_t fls_scene_map_objects(fls_scene* scene, fls_sheet_id map, const char* layer, fls_map_object* objects,
                                     size_t capacity);
/** Writes a custom property of the object at that place in a layer's list. Returns false if it has none of that name.
 */
FLS_API bool fls_scene_object_property(fls_scene* scene, fls_sheet_id map, const char* layer, size_t object,
                                       const char* name, fls_property* property);

/* ---- Drawing. Each of these calls needs the GL context current with which the renderer was made ---- */

/** Makes a renderer for OpenGL 3.3 or ES 3.0. `loader` is such as `glfwGetProcAddress`. Returns null on failure. */
FLS_API fls_renderer* fls_renderer_create(fls_gl_loader loader);
/** Frees a renderer, with its textures, materials and targets. Null is ignored. */
FLS_API void fls_renderer_destroy(fls_renderer* renderer);
/** As `fls_scene_result`, for a renderer. */
FLS_API fls_result fls_renderer_result(const fls_renderer* renderer);
/** As `fls_scene_error`, for a renderer. */
FLS_API const char* fls_renderer_error(const fls_renderer* renderer);
/** The default draw: every layer, into the bound framebuffer, through a camera with a zoom of 1. Give that its
 * viewport. */
FLS_API fls_draw_desc fls_default_draw_desc(void);
/** Draws a scene. `stats` may be null. */
FLS_API fls_result fls_renderer_draw(fls_renderer* renderer, const fls_scene* scene, const fls_draw_desc* desc,
                                     fls_draw_stats* stats);
/** The point of the world that is under a point of the viewport, such as the cursor. */
FLS_API fls_vec2 fls_scene_to_world(fls_scene* scene, const fls_camera* camera, fls_vec2 point);
/** Compiles `vec4 hook(vec4 color, vec2 uv, vec4 custom)`, and draws a layer with it. Returns the null id on failure.
 */
FLS_API fls_material_id fls_renderer_add_material(fls_renderer* renderer, int32_t layer, const char* glsl);
/** Sets a uniform of a material, for all later draws. */
FLS_API fls_result fls_renderer_set_uniform(fls_renderer* renderer, fls_material_id material, const char* name,
                                            const float* values, size_t count);
/** Makes a picture on the GPU that can be drawn into. Returns its number, or 0 on failure. */
FLS_API uint32_t fls_renderer_add_target(fls_renderer* renderer, int32_t width, int32_t height);
/** Frees a target. */
FLS_API fls_result fls_renderer_remove_target(fls_renderer* renderer, uint32_t target);
/** Fills a target with a colour. */
FLS_API fls_result fls_renderer_clear_target(fls_renderer* renderer, uint32_t target, fls_color color);
/** Stretches a target, with an `FLS_BLEND_` mode, over another, or over the viewport if `into` is 0. */
FLS_API fls_result fls_renderer_draw_target(fls_renderer* renderer, uint32_t target, int32_t blend, uint32_t into);
/** Copies a target's pixels, premultiplied and from the top row down. `count` must be its width times its height. */
FLS_API fls_result fls_renderer_read_target(fls_renderer* renderer, uint32_t target, fls_color* pixels, size_t count);

#ifdef __cplusplus
}
#endif
/* NOLINTEND */

#endif
