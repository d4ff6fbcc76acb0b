/** \file
 * A scene as a whole: its content, its time, its layers and its snapshots.
 */
#ifndef FLIPSHEET_C_SCENE_H
#define FLIPSHEET_C_SCENE_H

/* NOLINTBEGIN: the checks are for C++. */
#include <flipsheet/c/sheets.h>

FLS_BEGIN

/** How a layer is mixed with what lies below it. */
enum fls_blend { FLS_BLEND_NORMAL, FLS_BLEND_ADDITIVE, FLS_BLEND_MULTIPLY, FLS_BLEND_SCREEN, FLS_BLEND_CUTOUT };
/** Which sprite of a layer is on top: that of the later sheet, the one lower on screen, or the one with the greater
 * depth. */
enum fls_order { FLS_ORDER_SHEET, FLS_ORDER_Y, FLS_ORDER_DEPTH };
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

/** The host's job system: it calls `job(context, i)` for each i below `count`, on any threads, and waits for them all.
 */
typedef void (*fls_parallel_for)(void* user, size_t count, void (*job)(void* context, size_t i), void* context);

/** How a scene is made. */
typedef struct fls_scene_desc {
    bool y_up; /**< Whether y grows upwards in the world. */
    uint32_t struct_size;
    fls_parallel_for parallel_for; /**< Shares out the work on many sprites. It may be null. */
    void* user;                    /**< Is handed to that. */
} fls_scene_desc;
/** The default options: y grows downwards. */
FLS_API void fls_init_scene_desc(fls_scene_desc* desc, size_t size);
FLS_DEFAULT(scene_desc)

/** How a layer is drawn. */
typedef struct fls_layer_desc {
    int32_t blend;        /**< An `fls_blend`. */
    int32_t order;        /**< An `fls_order`. */
    fls_vec2 parallax;    /**< How far it scrolls when the camera moves by 1. */
    bool fixed_to_screen; /**< It ignores the camera, as a HUD does. */
    uint32_t struct_size;
    bool has_z; /**< It stands in the host's 3D world, at `z_origin` + `z_scale` * what it is ordered by. */
    float z_origin;
    float z_scale;
} fls_layer_desc;
/** The default layer: blended, ordered by sheet, and moving with the camera. */
FLS_API void fls_init_layer_desc(fls_layer_desc* desc, size_t size);
FLS_DEFAULT(layer_desc)

/** Every occurrence of one thing, for one sprite and clip, within the last update. */
typedef struct fls_event {
    fls_sprite_id sprite;
    fls_clip_id clip;
    uint64_t user;
    int64_t count;
    fls_time first; /**< From the start of the update. */
    fls_time last;
    const char* name; /**< Of the marker, window, state or tween. Never null; valid until the next update. */
    int32_t kind;     /**< An `fls_event_kind`. */
    uint32_t tween;   /**< The `number` of a tween's id. */
} fls_event;

/** The clock of a time group. */
typedef struct fls_clock {
    double scale;
    bool paused;
} fls_clock;

/** Makes an empty scene. `desc` may be null. Returns null if memory runs out. */
FLS_API fls_scene* fls_scene_create(const fls_scene_desc* desc);
/** Frees a scene, with all that is in it. Null is ignored. */
FLS_API void fls_scene_destroy(fls_scene* scene);
/** How the last call on a scene went. For null, it is `fls_last_result`. */
FLS_API fls_result fls_scene_result(const fls_scene* scene);
/** The message of the last call on a scene that failed, or an empty text. For null, it is `fls_last_error`. */
FLS_API const char* fls_scene_error(const fls_scene* scene);
/** Lets `ticks` pass. There are `FLS_TICKS_PER_SECOND` in a second. */
FLS_API fls_result fls_scene_update(fls_scene* scene, fls_time ticks);
/** Writes the events of the last update to `events`, as many as fit. Returns how many there are. */
FLS_API size_t fls_scene_events(fls_scene* scene, fls_event* events, size_t capacity);
/** Sets how a layer is blended, ordered and scrolled. A greater number is on top. */
FLS_API fls_result fls_scene_configure_layer(fls_scene* scene, int32_t layer, const fls_layer_desc* desc);
/** Fills in a description with how a layer is blended, ordered and scrolled. */
FLS_API fls_result fls_scene_layer_settings(fls_scene* scene, int32_t layer, fls_layer_desc* settings);
/** Pauses or resumes a time group, from 0 to 255. */
FLS_API fls_result fls_scene_set_group_paused(fls_scene* scene, int32_t group, bool paused);
/** Makes a time group run at a multiple, zero or more, of normal speed. */
FLS_API fls_result fls_scene_set_group_scale(fls_scene* scene, int32_t group, double scale);
/** How fast a time group runs, and whether it is paused. */
FLS_API fls_clock fls_scene_group_clock(fls_scene* scene, int32_t group);
/** Makes a snapshot of the sprites. `*bytes` belongs to the scene, and is valid until its next snapshot. */
FLS_API fls_result fls_scene_snapshot(fls_scene* scene, const void** bytes, size_t* size);
/** Restores a snapshot. With `lenient`, as for a saved game, content is matched by name and may have changed; a warning
 * tells what is missing. */
FLS_API fls_result fls_scene_restore(fls_scene* scene, const void* bytes, size_t size, bool lenient);
/** A hash of all that a snapshot holds, which is the same on every platform. */
FLS_API uint64_t fls_scene_checksum(fls_scene* scene);

/* ---- Sheets, clips and machines ---- */

/** Adds a copy of a sheet, which shares its pixels. */
FLS_API fls_sheet_id fls_scene_add_sheet(fls_scene* scene, const fls_sheet* art);
/** Loads a sheet from the bytes of a file. Any files that it names are looked for beside `name`. */
FLS_API fls_result fls_scene_load_sheet_from_memory(fls_scene* scene, const void* bytes, size_t size, const char* name,
                                                    const fls_load_desc* desc, fls_sheet_id* sheet);
/** Adds a sheet of one white pixel, for plain rectangles. */
FLS_API fls_sheet_id fls_scene_add_solid_sheet(fls_scene* scene);
/** Gives a sheet new art while the game runs. A warning tells what that lacks. */
FLS_API fls_result fls_scene_replace_sheet(fls_scene* scene, fls_sheet_id sheet, const fls_sheet* art);
/** Removes a sheet, a font or a map, and despawns the sprites that show it. */
FLS_API fls_result fls_scene_remove_sheet(fls_scene* scene, fls_sheet_id sheet);
/** Makes a copy of a scene's sheet, which shares its pixels. */
FLS_API fls_sheet* fls_scene_sheet(fls_scene* scene, fls_sheet_id sheet);
/** Whether a sheet exists. A stale id is no error here. */
FLS_API bool fls_scene_contains_sheet(fls_scene* scene, fls_sheet_id sheet);
/** How many frames a sheet has. */
FLS_API int32_t fls_scene_frame_count(fls_scene* scene, fls_sheet_id sheet);
/** Cuts further frames from a sheet's images, reusing any that exist, and lists their numbers. */
FLS_API size_t fls_scene_add_strips(fls_scene* scene, fls_sheet_id sheet, const fls_strip* strips, size_t count,
                                    int32_t* frames, size_t capacity);
/** The id of a clip, or of a set of facings. */
FLS_API fls_clip_id fls_scene_clip(fls_scene* scene, fls_sheet_id sheet, const char* name);
/** Whether a clip or a set of facings exists. A stale id is no error here. */
FLS_API bool fls_scene_contains_clip(fls_scene* scene, fls_clip_id clip);
/** Fills in a description with a clip, whose timing is in `durations`. Its lists are valid until content changes. */
FLS_API fls_result fls_scene_describe_clip(fls_scene* scene, fls_clip_id id, fls_clip_desc* clip);
/** The time until a clip finishes or, if it is endless, until it first loops. */
FLS_API fls_time fls_scene_clip_length(fls_scene* scene, fls_clip_id clip);
/** Adds a clip of those frames, or replaces the one of that name. It plays `repeat` times, or for ever with 0. */
FLS_API fls_clip_id fls_scene_add_clip(fls_scene* scene, fls_sheet_id sheet, const char* name, const int32_t* frames,
                                       size_t count, double fps, int32_t repeat);
/** Adds a clip from a whole description, or replaces the one of that name. */
FLS_API fls_clip_id fls_scene_add_clip_with(fls_scene* scene, fls_sheet_id sheet, const fls_clip_desc* desc);
/** Joins clips into a set of facings, clockwise from the right. A null id mirrors its opposite. */
FLS_API fls_clip_id fls_scene_add_directions(fls_scene* scene, const char* name, const fls_clip_id* facings,
                                             size_t count);
/** Removes a clip, with the sets of facings and machines that use it. Its sprites hold their frame. */
FLS_API fls_result fls_scene_remove_clip(fls_scene* scene, fls_clip_id clip);
/** The id of a state machine that came with a sheet, from its sheet file. */
FLS_API fls_machine_id fls_scene_machine(fls_scene* scene, fls_sheet_id sheet, const char* name);
/** Checks a state machine, and adds it. */
FLS_API fls_machine_id fls_scene_add_machine(fls_scene* scene, const fls_machine_desc* desc);
/** Removes a machine. Its sprites go on playing their clips. */
FLS_API fls_result fls_scene_remove_machine(fls_scene* scene, fls_machine_id machine);

FLS_END
/* NOLINTEND */

#endif
