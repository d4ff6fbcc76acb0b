/** \file
 * Dressing and posing sprites that show skeletons, as `Poser` does in C++.
 */
#ifndef FLIPSHEET_C_SKELETONS_H
#define FLIPSHEET_C_SKELETONS_H

/* NOLINTBEGIN: the checks are for C++. */
#include <flipsheet/c/playing.h>

FLS_BEGIN

/** Makes a sprite wear these skins, and no others. A later one goes over an earlier. */
FLS_API fls_result fls_scene_set_skins(fls_scene* scene, fls_sprite_id sprite, const char* const* skins, size_t count);
/** Has a slot show a frame of any sheet. */
FLS_API fls_result fls_scene_set_image(fls_scene* scene, fls_sprite_id sprite, const char* slot, fls_sheet_id sheet,
                                       int32_t frame);
/** Has a slot draw nothing. */
FLS_API fls_result fls_scene_hide_slot(fls_scene* scene, fls_sprite_id sprite, const char* slot);
/** Has a slot show what its clips say again. */
FLS_API fls_result fls_scene_reset_slot(fls_scene* scene, fls_sprite_id sprite, const char* slot);
/** Turns a bone to point at a place in the world, by a share `weight` of the way. */
FLS_API fls_result fls_scene_aim_bone(fls_scene* scene, fls_sprite_id sprite, const char* bone, fls_vec2 point,
                                      float weight);
/** Moves a bone, such as the target of a limb, to a place in the world. */
FLS_API fls_result fls_scene_move_bone(fls_scene* scene, fls_sprite_id sprite, const char* bone, fls_vec2 point,
                                       float weight);
/** Has a bone follow its clips again. */
FLS_API fls_result fls_scene_reset_bone(fls_scene* scene, fls_sprite_id sprite, const char* bone);
/** Plays a second clip on one bone and all that hangs on it. Returns the track, which is a hidden child sprite. */
FLS_API fls_sprite_id fls_scene_add_track(fls_scene* scene, fls_sprite_id sprite, const char* bone, fls_clip_id clip,
                                          const fls_play_desc* desc);
/** Has a sheet's sprites share poses that are sampled `rate` times a second; or, with 0, not. */
FLS_API fls_result fls_scene_sample_poses(fls_scene* scene, fls_sheet_id sheet, double rate);

FLS_END
/* NOLINTEND */

#endif
