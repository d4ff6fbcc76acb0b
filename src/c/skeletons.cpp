#include "c/descriptions.hpp"
#include "c/forward.hpp"

using namespace flipsheet;
using namespace flipsheet::c;

fls_result fls_scene_set_skins(fls_scene* scene, fls_sprite_id sprite, const char* const* skins, size_t count) {
    return attempt(scene, __func__, [&](Scene& own) {
        succeeded(scene->poser.set_skins(live(own, sprite), vector_of(skins, count, "skins")));
    });
}

fls_result fls_scene_set_image(fls_scene* scene, fls_sprite_id sprite, const char* slot, fls_sheet_id sheet,
                               int32_t frame) {
    return act(scene, __func__, &Poser::set_image, sprite, slot, sheet, frame);
}

fls_result fls_scene_hide_slot(fls_scene* scene, fls_sprite_id sprite, const char* slot) {
    return act(scene, __func__, &Poser::hide_slot, sprite, slot);
}

fls_result fls_scene_reset_slot(fls_scene* scene, fls_sprite_id sprite, const char* slot) {
    return act(scene, __func__, &Poser::reset_slot, sprite, slot);
}

fls_result fls_scene_aim_bone(fls_scene* scene, fls_sprite_id sprite, const char* bone, fls_vec2 point, float weight) {
    return act(scene, __func__, &Poser::aim_bone, sprite, bone, point, weight);
}

fls_result fls_scene_move_bone(fls_scene* scene, fls_sprite_id sprite, const char* bone, fls_vec2 point, float weight) {
    return act(scene, __func__, &Poser::move_bone, sprite, bone, point, weight);
}

fls_result fls_scene_reset_bone(fls_scene* scene, fls_sprite_id sprite, const char* bone) {
    return act(scene, __func__, &Poser::reset_bone, sprite, bone);
}

fls_result fls_scene_sample_poses(fls_scene* scene, fls_sheet_id sheet, double rate) {
    return act(scene, __func__, &Poser::sample_poses, sheet, rate);
}

fls_sprite_id fls_scene_add_track(fls_scene* scene, fls_sprite_id sprite, const char* bone, fls_clip_id clip,
                                  const fls_play_desc* desc) {
    return value_of(scene, __func__, [&](Scene& own) {
        return to_c(succeeded(scene->poser.add_track(live(own, sprite), from_c(bone), from_c(clip), play_of(desc))));
    });
}
