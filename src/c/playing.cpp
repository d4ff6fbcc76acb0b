#include "c/descriptions.hpp"
#include "c/forward.hpp"

using namespace flipsheet;
using namespace flipsheet::c;

Play flipsheet::c::play_of(const fls_play_desc* desc) {
    if (desc == nullptr) {
        return {};
    }
    expect(desc->reserved[0] == 0 && desc->reserved[1] == 0,
           "`reserved` is not zero: start from `fls_default_play_desc`");
    return {desc->speed,      Time{desc->offset}, desc->paused,    desc->despawn_at_end,
            desc->keep_phase, desc->in_step,      Time{desc->fade}};
}

void fls_init_play_desc(fls_play_desc* desc, size_t size) {
    write_defaults(desc, size, [](fls_play_desc& play) { play.speed = 1; });
}

fls_result fls_scene_play(fls_scene* scene, fls_sprite_id sprite, fls_clip_id clip, const fls_play_desc* desc) {
    return attempt(scene, __func__,
                   [&](Scene& own) { succeeded(own.play(live(own, sprite), from_c(clip), play_of(desc))); });
}

fls_result fls_scene_play_named(fls_scene* scene, fls_sprite_id sprite, const char* clip, const fls_play_desc* desc) {
    return attempt(scene, __func__,
                   [&](Scene& own) { succeeded(own.play(live(own, sprite), given(clip, "clip"), play_of(desc))); });
}

fls_result fls_scene_stop(fls_scene* scene, fls_sprite_id sprite) {
    return attempt(scene, __func__, [&](Scene& own) { own.stop(live(own, sprite)); });
}

fls_result fls_scene_stop_with(fls_scene* scene, fls_sprite_id sprite, bool restore) {
    return attempt(scene, __func__,
                   [&](Scene& own) { own.stop(live(own, sprite), restore ? Stop::restore : Stop::hold); });
}

fls_result fls_scene_queue(fls_scene* scene, fls_sprite_id sprite, fls_clip_id clip, double speed) {
    return act(scene, __func__, &Scene::queue, sprite, clip, speed);
}

fls_result fls_scene_restart(fls_scene* scene, fls_sprite_id sprite) {
    return act(scene, __func__, &Scene::restart, sprite);
}

fls_result fls_scene_release(fls_scene* scene, fls_sprite_id sprite) {
    return act(scene, __func__, &Scene::release, sprite);
}

fls_result fls_scene_seek(fls_scene* scene, fls_sprite_id sprite, fls_time ticks) {
    return act(scene, __func__, &Scene::seek, sprite, ticks);
}

fls_result fls_scene_seek_index(fls_scene* scene, fls_sprite_id sprite, int32_t index) {
    return act(scene, __func__, &Scene::seek_index, sprite, index);
}

fls_result fls_scene_step_frames(fls_scene* scene, fls_sprite_id sprite, int32_t frames) {
    return act(scene, __func__, &Scene::step_frames, sprite, frames);
}

fls_result fls_scene_set_speed(fls_scene* scene, fls_sprite_id sprite, double speed) {
    return act(scene, __func__, &Scene::set_speed, sprite, speed);
}

fls_result fls_scene_set_paused(fls_scene* scene, fls_sprite_id sprite, bool paused) {
    return act(scene, __func__, &Scene::set_paused, sprite, paused);
}

fls_result fls_scene_set_report_loops(fls_scene* scene, fls_sprite_id sprite, bool report) {
    return act(scene, __func__, &Scene::set_report_loops, sprite, report);
}

fls_result fls_scene_set_report_states(fls_scene* scene, fls_sprite_id sprite, bool report) {
    return act(scene, __func__, &Scene::set_report_states, sprite, report);
}

fls_result fls_scene_set_time_scale(fls_scene* scene, fls_sprite_id sprite, double scale) {
    return act(scene, __func__, &Scene::set_time_scale, sprite, scale);
}

fls_result fls_scene_set_group(fls_scene* scene, fls_sprite_id sprite, int32_t group) {
    return act(scene, __func__, &Scene::set_group, sprite, group);
}

fls_result fls_scene_hit_stop(fls_scene* scene, fls_sprite_id sprite, fls_time ticks) {
    return act(scene, __func__, &Scene::hit_stop, sprite, ticks);
}

fls_result fls_scene_face(fls_scene* scene, fls_sprite_id sprite, fls_vec2 heading) {
    return act(scene, __func__, &Scene::face, sprite, heading);
}

bool fls_scene_playhead(fls_scene* scene, fls_sprite_id sprite, fls_playhead* playhead) {
    return value_of(scene, __func__, [&](Scene& own) {
        given(playhead, "playhead");
        const std::optional<Playhead> found = own.playhead(live(own, sprite));
        *playhead = found ? fls_playhead{to_c(found->position), to_c(found->speed), found->paused, found->finished,
                                         found->released}
                          : fls_playhead{};
        return found.has_value();
    });
}

fls_clip_id fls_scene_clip_of(fls_scene* scene, fls_sprite_id sprite) {
    return ask(scene, __func__, &Scene::clip_of, sprite);
}

bool fls_scene_finished(fls_scene* scene, fls_sprite_id sprite) {
    return ask(scene, __func__, &Scene::finished, sprite);
}

double fls_scene_progress(fls_scene* scene, fls_sprite_id sprite) {
    return ask(scene, __func__, &Scene::progress, sprite);
}

bool fls_scene_in_window(fls_scene* scene, fls_sprite_id sprite, const char* name) {
    return ask(scene, __func__, &Scene::in_window, sprite, name);
}

fls_vec2 fls_scene_heading(fls_scene* scene, fls_sprite_id sprite) {
    return ask(scene, __func__, &Scene::heading, sprite);
}

int32_t fls_scene_facing(fls_scene* scene, fls_sprite_id sprite) {
    return ask(scene, __func__, &Scene::facing, sprite);
}

int32_t fls_scene_group(fls_scene* scene, fls_sprite_id sprite) { return ask(scene, __func__, &Scene::group, sprite); }

double fls_scene_time_scale(fls_scene* scene, fls_sprite_id sprite) {
    return ask(scene, __func__, &Scene::time_scale, sprite);
}

fls_time fls_scene_hit_stop_left(fls_scene* scene, fls_sprite_id sprite) {
    return ask(scene, __func__, &Scene::hit_stop_left, sprite);
}

double fls_scene_speed_for_fps(fls_scene* scene, fls_clip_id clip, double fps) {
    return ask(scene, __func__, &Scene::speed_for_fps, clip, fps);
}

double fls_scene_speed_for_length(fls_scene* scene, fls_clip_id clip, fls_time length) {
    return ask(scene, __func__, &Scene::speed_for_length, clip, length);
}

fls_time fls_scene_random_phase(fls_scene* scene, fls_clip_id clip, uint64_t seed) {
    return ask(scene, __func__, &Scene::random_phase, clip, seed);
}

fls_result fls_scene_run(fls_scene* scene, fls_sprite_id sprite, fls_machine_id machine) {
    return act(scene, __func__, &Scene::run, sprite, machine);
}

fls_result fls_scene_set_parameter(fls_scene* scene, fls_sprite_id sprite, const char* name, float value) {
    return act(scene, __func__, &Scene::set_parameter, sprite, name, value);
}

fls_result fls_scene_clear_trigger(fls_scene* scene, fls_sprite_id sprite, const char* name) {
    return act(scene, __func__, &Scene::clear_trigger, sprite, name);
}

fls_result fls_scene_set_parameters(fls_scene* scene, const fls_sprite_id* sprites, size_t count, const char* name,
                                    const float* values, size_t stride) {
    return attempt(scene, __func__, [&](Scene& own) {
        own.set_parameters(ids_of(sprites, count), given(name, "name"),
                           array_of<float>({span_of(values, count, "values").data(), stride}, count));
    });
}

bool fls_scene_parameter(fls_scene* scene, fls_sprite_id sprite, const char* name, float* value) {
    return look_up(value, scene, __func__, &Scene::parameter, sprite, name);
}

fls_result fls_scene_trigger(fls_scene* scene, fls_sprite_id sprite, const char* name, fls_time lifetime) {
    return attempt(scene, __func__, [&](Scene& own) {
        succeeded(own.trigger(live(own, sprite), given(name, "name"),
                              lifetime != FLS_FOREVER ? std::optional<AnyTime>(time_of(lifetime)) : std::nullopt));
    });
}

const char* fls_scene_state(fls_scene* scene, fls_sprite_id sprite) {
    return value_or<const char*>("", scene, __func__,
                                 [&](Scene& own) { return text_of(own.state(live(own, sprite))); });
}
