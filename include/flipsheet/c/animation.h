/** \file
 * Descriptions of clips, state machines and particle effects, for a sheet or a scene.
 */
#ifndef FLIPSHEET_C_ANIMATION_H
#define FLIPSHEET_C_ANIMATION_H

/* NOLINTBEGIN: the checks are for C++. */
#include <flipsheet/c/base.h>

FLS_BEGIN

/** The way in which a clip goes through its frames. */
enum fls_direction {
    FLS_DIRECTION_FORWARD,
    FLS_DIRECTION_REVERSE,
    FLS_DIRECTION_PINGPONG,
    FLS_DIRECTION_PINGPONG_REVERSE
};
/** How a condition tests its parameter. */
enum fls_compare {
    FLS_COMPARE_LESS,
    FLS_COMPARE_LESS_EQUAL,
    FLS_COMPARE_EQUAL,
    FLS_COMPARE_NOT_EQUAL,
    FLS_COMPARE_GREATER_EQUAL,
    FLS_COMPARE_GREATER
};
/** Where particles are born. */
enum fls_birth_area { FLS_BIRTH_AREA_POINT, FLS_BIRTH_AREA_LINE, FLS_BIRTH_AREA_CIRCLE, FLS_BIRTH_AREA_BOX };

/** Places in a clip's list of frames, from `first` to `last`, both included. */
typedef struct fls_index_range {
    int32_t first;
    int32_t last;
} fls_index_range;

/** Gives an event whenever playback enters that place in a clip's list of frames. */
typedef struct fls_marker {
    const char* name;
    int32_t index;
} fls_marker;

/** A named part of a clip. */
typedef struct fls_window {
    const char* name;
    fls_index_range range;
} fls_window;

/** A clip. Give exactly one of `durations`, `total` and `fps`. */
typedef struct fls_clip_desc {
    uint32_t struct_size;
    const char* name;
    const int32_t* frames;
    size_t frame_count;
    const fls_time* durations; /**< One for all frames, or one apiece. */
    size_t duration_count;
    fls_time total;
    double fps;
    int32_t direction;           /**< An `fls_direction`. */
    int32_t repeat;              /**< 0 is endless. */
    const fls_index_range* loop; /**< The part that repeats, or null for all. */
    const fls_marker* markers;
    size_t marker_count;
    const fls_window* windows;
    size_t window_count;
} fls_clip_desc;
/** The default clip: forward and endless, with no frames. */
FLS_API void fls_init_clip_desc(fls_clip_desc* desc, size_t size);
FLS_DEFAULT(clip_desc)

/** Cells side by side on a page, from left to right. */
typedef struct fls_strip {
    fls_cell start; /**< The top left pixel of the first. */
    fls_size cell;
    int32_t cells;
    int32_t page;
} fls_strip;

/** A test of a parameter of a machine. */
typedef struct fls_condition {
    const char* parameter;
    int32_t compare; /**< An `fls_compare`. */
    float value;
} fls_condition;

/** A state of a machine. */
typedef struct fls_state_desc {
    uint32_t struct_size;
    const char* name;
    fls_clip_id clip;      /**< What it plays, in a scene's machine. */
    const char* clip_name; /**< The same in a sheet's. */
    double speed;
} fls_state_desc;
/** The default state, at normal speed. */
FLS_API void fls_init_state_desc(fls_state_desc* desc, size_t size);
FLS_DEFAULT(state_desc)

/** A transition of a machine. It fires when all that it asks for holds. */
typedef struct fls_transition_desc {
    uint32_t struct_size;
    const char* from; /**< Null for any state. */
    const char* to;
    const fls_condition* when;
    size_t when_count;
    const char* trigger;
    const char* window; /**< Waits until the clip is in the window of this name. */
    fls_time fade;      /**< How long a skeleton takes to blend into the new clip. */
    bool at_end;        /**< Waits until the clip finishes. */
    bool keep_phase;
} fls_transition_desc;
/** The default transition, which asks for nothing. */
FLS_API void fls_init_transition_desc(fls_transition_desc* desc, size_t size);
FLS_DEFAULT(transition_desc)

/** A state machine. Its first state is the initial one. */
typedef struct fls_machine_desc {
    uint32_t struct_size;
    const char* name;
    const fls_state_desc* states;
    size_t state_count;
    const fls_transition_desc* transitions;
    size_t transition_count;
} fls_machine_desc;
/** The default machine, which has no states. */
FLS_API void fls_init_machine_desc(fls_machine_desc* desc, size_t size);
FLS_DEFAULT(machine_desc)

/** Each particle takes a value from `low` to `high` at random. */
typedef struct fls_range {
    float low;
    float high;
} fls_range;

/** The same for a time. */
typedef struct fls_time_range {
    fls_time low;
    fls_time high;
} fls_time_range;

/** Particles that are born at one moment. */
typedef struct fls_burst {
    int32_t particles;
    fls_time time; /**< From the start of the effect. */
} fls_burst;

/** One source of particles. `Emitter`, in sheet/emitter.hpp, explains each field. */
typedef struct fls_emitter_desc {
    uint32_t struct_size;
    const char* clip;
    double rate;
    fls_time delay;
    fls_time duration; /**< With `FLS_FOREVER`, until the sprite is released. */
    const fls_burst* bursts;
    size_t burst_count;
    int32_t area; /**< An `fls_birth_area`. */
    fls_vec2 extent;
    fls_vec2 offset;
    fls_time_range life;
    fls_range speed;
    fls_range direction;
    fls_range angle;
    fls_range spin;
    fls_range size;
    fls_vec2 gravity;
    float drag;
    const float* sizes;
    size_t size_count;
    const fls_color* colors;
    size_t color_count;
    const float* opacities;
    size_t opacity_count;
    bool warm;
    bool fits_clip;
    bool faces_motion;
    bool follows;
    bool additive;
} fls_emitter_desc;
/** The default emitter: it gives no particles, and each would live for a second. */
FLS_API void fls_init_emitter_desc(fls_emitter_desc* desc, size_t size);
FLS_DEFAULT(emitter_desc)

FLS_END
/* NOLINTEND */

#endif
