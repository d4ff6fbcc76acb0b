/** \file
 * Playing clips, and running state machines.
 */
#ifndef FLIPSHEET_C_PLAYING_H
#define FLIPSHEET_C_PLAYING_H

/* NOLINTBEGIN: the checks are for C++. */
#include <flipsheet/c/base.h>

FLS_BEGIN

/** How a clip starts. It lies within `fls_sprite_desc`, so it has room to grow in place of a `struct_size`. */
typedef struct fls_play_desc {
    double speed;
    fls_time offset; /**< Of the clip, that has already passed. */
    bool paused;
    bool despawn_at_end;
    bool keep_phase;      /**< It goes on from as far through as the old clip was. */
    bool in_step;         /**< It shares a clock with all others that start like this. */
    fls_time fade;        /**< How long a skeleton takes to blend from its old clip. */
    uint64_t reserved[2]; /**< Zeros. */
} fls_play_desc;
/** The default way to start a clip: from its beginning, at normal speed. */
FLS_API void fls_init_play_desc(fls_play_desc* desc, size_t size);
FLS_DEFAULT(play_desc)

/** Where a sprite is in its clip. */
typedef struct fls_playhead {
    fls_time position;
    double speed;
    bool paused;
    bool finished;
    bool released;
} fls_playhead;

/** Plays a clip, unless the sprite has it already. It ends any queue or machine. `desc` may be null. */
FLS_API fls_result fls_scene_play(fls_scene* scene, fls_sprite_id sprite, fls_clip_id clip, const fls_play_desc* desc);
/** The same for the clip of that name in the sprite's own sheet. */
FLS_API fls_result fls_scene_play_named(fls_scene* scene, fls_sprite_id sprite, const char* clip,
                                        const fls_play_desc* desc);
/** Plays a clip after all that is before it. */
FLS_API fls_result fls_scene_queue(fls_scene* scene, fls_sprite_id sprite, fls_clip_id clip, double speed);
/** Plays the current clip again from its start. */
FLS_API fls_result fls_scene_restart(fls_scene* scene, fls_sprite_id sprite);
/** Takes away the clip, and any queue or machine. The sprite holds its frame. */
FLS_API fls_result fls_scene_stop(fls_scene* scene, fls_sprite_id sprite);
/** Stops a sprite's clip. With `restore`, it shows the frame that it had while it was last still. */
FLS_API fls_result fls_scene_stop_with(fls_scene* scene, fls_sprite_id sprite, bool restore);
/** Lets the clip leave its loop, play its outro and finish. */
FLS_API fls_result fls_scene_release(fls_scene* scene, fls_sprite_id sprite);
/** Jumps to a time in the current clip. */
FLS_API fls_result fls_scene_seek(fls_scene* scene, fls_sprite_id sprite, fls_time ticks);
/** Jumps to a place in the clip's list of frames. */
FLS_API fls_result fls_scene_seek_index(fls_scene* scene, fls_sprite_id sprite, int32_t index);
/** Jumps that many frames on, or back if it is negative. */
FLS_API fls_result fls_scene_step_frames(fls_scene* scene, fls_sprite_id sprite, int32_t frames);
/** Sets the speed of the current clip. Negative plays it backwards. */
FLS_API fls_result fls_scene_set_speed(fls_scene* scene, fls_sprite_id sprite, double speed);
/** Pauses or resumes the current clip. */
FLS_API fls_result fls_scene_set_paused(fls_scene* scene, fls_sprite_id sprite, bool paused);
/** Sets whether a sprite gives an event each time that its clip loops. */
FLS_API fls_result fls_scene_set_report_loops(fls_scene* scene, fls_sprite_id sprite, bool report);
/** Sets whether a sprite gives events for states and windows. */
FLS_API fls_result fls_scene_set_report_states(fls_scene* scene, fls_sprite_id sprite, bool report);
/** Makes all of a sprite's time run at a multiple, zero or more, of its group's. */
FLS_API fls_result fls_scene_set_time_scale(fls_scene* scene, fls_sprite_id sprite, double scale);
/** Moves a sprite to a time group, from 0 to 255. */
FLS_API fls_result fls_scene_set_group(fls_scene* scene, fls_sprite_id sprite, int32_t group);
/** Freezes a sprite's clip and tweens for a time. */
FLS_API fls_result fls_scene_hit_stop(fls_scene* scene, fls_sprite_id sprite, fls_time ticks);
/** Turns a sprite to a heading, which chooses among a set of facings. */
FLS_API fls_result fls_scene_face(fls_scene* scene, fls_sprite_id sprite, fls_vec2 heading);
/** The clip or the set of facings that a sprite has; the null id for a still one. */
FLS_API fls_clip_id fls_scene_clip_of(fls_scene* scene, fls_sprite_id sprite);
/** Writes where a sprite is in its clip. Returns false for a still one. */
FLS_API bool fls_scene_playhead(fls_scene* scene, fls_sprite_id sprite, fls_playhead* playhead);
/** Whether a sprite's clip has finished. */
FLS_API bool fls_scene_finished(fls_scene* scene, fls_sprite_id sprite);
/** How far a sprite is through its clip, from 0 to 1. */
FLS_API double fls_scene_progress(fls_scene* scene, fls_sprite_id sprite);
/** Whether a sprite's clip is in the window of that name. */
FLS_API bool fls_scene_in_window(fls_scene* scene, fls_sprite_id sprite, const char* name);
/** The heading that a sprite was last turned to. */
FLS_API fls_vec2 fls_scene_heading(fls_scene* scene, fls_sprite_id sprite);
/** The number of the facing that shows; -1 if no set of facings plays. */
FLS_API int32_t fls_scene_facing(fls_scene* scene, fls_sprite_id sprite);
/** The time group that a sprite is in. */
FLS_API int32_t fls_scene_group(fls_scene* scene, fls_sprite_id sprite);
/** The multiple of its group's time at which a sprite runs. */
FLS_API double fls_scene_time_scale(fls_scene* scene, fls_sprite_id sprite);
/** What remains of a sprite's hit-stop. */
FLS_API fls_time fls_scene_hit_stop_left(fls_scene* scene, fls_sprite_id sprite);
/** The speed at which a clip shows that many frames a second. */
FLS_API double fls_scene_speed_for_fps(fls_scene* scene, fls_clip_id clip, double fps);
/** The speed at which a clip takes that time. */
FLS_API double fls_scene_speed_for_length(fls_scene* scene, fls_clip_id clip, fls_time length);
/** A time within a clip, for an `offset` that keeps sprites out of step. */
FLS_API fls_time fls_scene_random_phase(fls_scene* scene, fls_clip_id clip, uint64_t seed);

/* ---- State machines ---- */

/** Hands a sprite to a state machine, in its first state. */
FLS_API fls_result fls_scene_run(fls_scene* scene, fls_sprite_id sprite, fls_machine_id machine);
/** Sets a parameter of a sprite's machine. */
FLS_API fls_result fls_scene_set_parameter(fls_scene* scene, fls_sprite_id sprite, const char* name, float value);
/** Sets one parameter of many sprites, from floats that lie `stride` bytes apart, or side by side with 0. */
FLS_API fls_result fls_scene_set_parameters(fls_scene* scene, const fls_sprite_id* sprites, size_t count,
                                            const char* name, const float* values, size_t stride);
/** Writes a parameter of a sprite's machine. Returns false if there is no such parameter. */
FLS_API bool fls_scene_parameter(fls_scene* scene, fls_sprite_id sprite, const char* name, float* value);
/** Sets a trigger of a sprite's machine. Unless `lifetime` is `FLS_FOREVER`, it is forgotten after that many ticks. */
FLS_API fls_result fls_scene_trigger(fls_scene* scene, fls_sprite_id sprite, const char* name, fls_time lifetime);
/** Forgets a trigger that has not been consumed. */
FLS_API fls_result fls_scene_clear_trigger(fls_scene* scene, fls_sprite_id sprite, const char* name);
/** The name of the state of a sprite's machine, or an empty text. It is valid until content changes. */
FLS_API const char* fls_scene_state(fls_scene* scene, fls_sprite_id sprite);

FLS_END
/* NOLINTEND */

#endif
