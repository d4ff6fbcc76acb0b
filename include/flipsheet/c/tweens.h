/** \file
 * Changing the values of sprites smoothly over time.
 */
#ifndef FLIPSHEET_C_TWEENS_H
#define FLIPSHEET_C_TWEENS_H

/* NOLINTBEGIN: the checks are for C++. */
#include <flipsheet/c/base.h>

FLS_BEGIN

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

/** The id of a tween. */
typedef struct fls_tween_id {
    fls_sprite_id sprite;
    uint32_t number;
} fls_tween_id;

/** One tween, or one step of a sequence. */
typedef struct fls_tween_desc {
    fls_time duration; /**< Of one way. */
    fls_time delay;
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
    uint32_t struct_size;
    float skew;
    bool shake_all_round; /**< A shake of the position does not keep to one line. */
} fls_tween_desc;
/** The default tween: linear, played once, and with no properties. */
FLS_API void fls_init_tween_desc(fls_tween_desc* desc, size_t size);
FLS_DEFAULT(tween_desc)

/** Starts a tween. Returns one whose `number` is 0 on failure. */
FLS_API fls_tween_id fls_scene_tween(fls_scene* scene, fls_sprite_id sprite, const fls_tween_desc* desc);
/** Starts `count` steps, one after another, as one tween. `repeat` and `yoyo` are for the whole. */
FLS_API fls_tween_id fls_scene_tween_sequence(fls_scene* scene, fls_sprite_id sprite, const fls_tween_desc* steps,
                                              size_t count, int32_t repeat, bool yoyo);
/** Stops a tween where it is, with no event. */
FLS_API fls_result fls_scene_cancel_tween(fls_scene* scene, fls_tween_id tween);
/** Stops all of a sprite's tweens where they are, with no events. */
FLS_API fls_result fls_scene_cancel_tweens(fls_scene* scene, fls_sprite_id sprite);
/** Gives the sprite a tween's last values now. The next update has its event. */
FLS_API fls_result fls_scene_finish_tween(fls_scene* scene, fls_tween_id tween);
/** Whether a tween is running, or waiting for its delay. A stale id is no error here. */
FLS_API bool fls_scene_tweening(fls_scene* scene, fls_tween_id tween);
/** Whether a sprite has any tween. */
FLS_API bool fls_scene_has_tweens(fls_scene* scene, fls_sprite_id sprite);
/** The share of the way that an `FLS_EASE_` curve has covered when the share `t` of the time has passed. */
FLS_API float fls_ease(int32_t curve, float t);

FLS_END
/* NOLINTEND */

#endif
