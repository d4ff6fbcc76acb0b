#include "c/values.hpp"

using namespace flipsheet;
using namespace flipsheet::c;

namespace {

static_assert(FLS_EASE_IN_OUT_BOUNCE == static_cast<int>(Ease::in_out_bounce));

/// One that is out of range stays so.
Ease ease_of(int curve) noexcept { return static_cast<Ease>(std::min(static_cast<unsigned>(curve), 255U)); }

Easing easing_of(const fls_tween_desc& desc) noexcept {
    const auto& [x1, y1, x2, y2] = desc.bezier;
    if (x1 != 0 || y1 != 0 || x2 != 0 || y2 != 0) {
        return Easing::bezier(x1, y1, x2, y2);
    }
    return desc.steps != 0 ? Easing::steps(desc.steps) : ease_of(desc.ease);
}

Tween tween_of(const fls_tween_desc& desc) {
    expect(desc.properties < FLS_TWEEN_SKEW << 1U, "`properties` has an unknown bit");
    const auto when = [&desc](unsigned bit, auto value) {
        return (desc.properties & bit) != 0 ? std::optional(value) : std::nullopt;
    };
    const auto custom = [&](unsigned place) { return when(unsigned{FLS_TWEEN_CUSTOM} << place, desc.custom[place]); };
    return {.position = when(FLS_TWEEN_POSITION, from_c(desc.position)),
            .scale = when(FLS_TWEEN_SCALE, from_c(desc.scale)),
            .rotation = when(FLS_TWEEN_ROTATION, desc.rotation),
            .skew = when(FLS_TWEEN_SKEW, desc.skew),
            .tint = when(FLS_TWEEN_TINT, from_c(desc.tint)),
            .opacity = when(FLS_TWEEN_OPACITY, desc.opacity),
            .flash = when(FLS_TWEEN_FLASH, from_c(desc.flash)),
            .depth = when(FLS_TWEEN_DEPTH, desc.depth),
            .height = when(FLS_TWEEN_HEIGHT, desc.height),
            .custom = {custom(0), custom(1), custom(2), custom(3)},
            .letters = when(FLS_TWEEN_LETTERS, desc.letters),
            .duration = time_of(desc.duration),
            .ease = easing_of(desc),
            .delay = time_of(desc.delay),
            .repeat = desc.repeat,
            .yoyo = desc.yoyo,
            .relative = desc.relative,
            .shakes = desc.shakes,
            .with_previous = desc.with_previous,
            .despawn_at_end = desc.despawn_at_end,
            .name = desc.name != nullptr ? desc.name : ""};
}

} // namespace

fls_play_desc fls_default_play_desc() { return {1, 0, false, false, false, false}; }

fls_result fls_scene_play(fls_scene* scene, fls_sprite_id sprite, fls_clip_id clip, const fls_play_desc* desc) {
    return attempt(scene, __func__, [&](Scene& own) {
        succeeded(scene->status, own.play(live(own, sprite), from_c(clip),
                                          play_of(desc != nullptr ? *desc : fls_default_play_desc())));
    });
}

fls_result fls_scene_queue(fls_scene* scene, fls_sprite_id sprite, fls_clip_id clip, double speed) {
    return attempt(scene, __func__,
                   [&](Scene& own) { succeeded(scene->status, own.queue(live(own, sprite), from_c(clip), speed)); });
}

fls_result fls_scene_restart(fls_scene* scene, fls_sprite_id sprite) {
    return attempt(scene, __func__, [&](Scene& own) { own.restart(live(own, sprite)); });
}

fls_result fls_scene_stop(fls_scene* scene, fls_sprite_id sprite) {
    return attempt(scene, __func__, [&](Scene& own) { own.stop(live(own, sprite)); });
}

fls_result fls_scene_release(fls_scene* scene, fls_sprite_id sprite) {
    return attempt(scene, __func__, [&](Scene& own) { own.release(live(own, sprite)); });
}

fls_result fls_scene_seek(fls_scene* scene, fls_sprite_id sprite, int64_t ticks) {
    return attempt(scene, __func__, [&](Scene& own) { own.seek(live(own, sprite), time_of(ticks)); });
}

fls_result fls_scene_set_speed(fls_scene* scene, fls_sprite_id sprite, double speed) {
    return attempt(scene, __func__, [&](Scene& own) {
        expect(Speed(speed).valid(), "the speed is not a number");
        own.set_speed(live(own, sprite), speed);
    });
}

fls_result fls_scene_set_paused(fls_scene* scene, fls_sprite_id sprite, bool paused) {
    return attempt(scene, __func__, [&](Scene& own) { own.set_paused(live(own, sprite), paused); });
}

fls_result fls_scene_set_time_scale(fls_scene* scene, fls_sprite_id sprite, double scale) {
    return attempt(scene, __func__, [&](Scene& own) { own.set_time_scale(live(own, sprite), scale); });
}

fls_result fls_scene_set_group(fls_scene* scene, fls_sprite_id sprite, int32_t group) {
    return attempt(scene, __func__, [&](Scene& own) { own.set_group(live(own, sprite), group_of(group)); });
}

fls_result fls_scene_hit_stop(fls_scene* scene, fls_sprite_id sprite, int64_t ticks) {
    return attempt(scene, __func__, [&](Scene& own) { own.hit_stop(live(own, sprite), time_of(ticks)); });
}

fls_result fls_scene_face(fls_scene* scene, fls_sprite_id sprite, fls_vec2 heading) {
    return attempt(scene, __func__, [&](Scene& own) { own.face(live(own, sprite), checked(heading)); });
}

fls_result fls_scene_run(fls_scene* scene, fls_sprite_id sprite, fls_machine_id machine) {
    return attempt(scene, __func__,
                   [&](Scene& own) { succeeded(scene->status, own.run(live(own, sprite), from_c(machine))); });
}

fls_result fls_scene_set_parameter(fls_scene* scene, fls_sprite_id sprite, const char* name, float value) {
    return attempt(scene, __func__, [&](Scene& own) {
        succeeded(scene->status, own.set_parameter(live(own, sprite), given(name, "name"), checked(value)));
    });
}

fls_result fls_scene_trigger(fls_scene* scene, fls_sprite_id sprite, const char* name, int64_t lifetime) {
    return attempt(scene, __func__, [&](Scene& own) {
        const std::string_view text = given(name, "name");
        succeeded(scene->status, lifetime == FLS_FOREVER ? own.trigger(live(own, sprite), text)
                                                         : own.trigger(live(own, sprite), text, time_of(lifetime)));
    });
}

fls_result fls_scene_clear_trigger(fls_scene* scene, fls_sprite_id sprite, const char* name) {
    return attempt(scene, __func__, [&](Scene& own) {
        succeeded(scene->status, own.clear_trigger(live(own, sprite), given(name, "name")));
    });
}

fls_result fls_scene_set_parameters(fls_scene* scene, const fls_sprite_id* sprites, size_t count, const char* name,
                                    const float* values, size_t stride) {
    return attempt(scene, __func__, [&](Scene& own) {
        own.set_parameters(ids_of(sprites, count), own.name_id(given(name, "name")),
                           array_of<float>({count > 0 ? given(values, "values") : values, stride}, count));
    });
}

const char* fls_scene_state(fls_scene* scene, fls_sprite_id sprite) {
    return value_or<const char*>("", scene, __func__,
                                 [&](Scene& own) { return text_of(own.state(live(own, sprite))); });
}

bool fls_scene_finished(fls_scene* scene, fls_sprite_id sprite) {
    return value_or(false, scene, __func__, [&](Scene& own) { return own.finished(live(own, sprite)); });
}

bool fls_scene_in_window(fls_scene* scene, fls_sprite_id sprite, const char* name) {
    return value_or(false, scene, __func__,
                    [&](Scene& own) { return own.in_window(live(own, sprite), given(name, "name")); });
}

fls_tween_desc fls_default_tween_desc() {
    fls_tween_desc desc{};
    desc.repeat = 1;
    return desc;
}

fls_tween_id fls_scene_tween(fls_scene* scene, fls_sprite_id sprite, const fls_tween_desc* desc) {
    return value_or(fls_tween_id{}, scene, __func__, [&](Scene& own) {
        return to_c(succeeded(scene->status, own.tween(live(own, sprite), tween_of(*given(desc, "desc")))));
    });
}

fls_tween_id fls_scene_tween_sequence(fls_scene* scene, fls_sprite_id sprite, const fls_tween_desc* steps, size_t count,
                                      int32_t repeat, bool yoyo) {
    return value_or(fls_tween_id{}, scene, __func__, [&](Scene& own) {
        TweenSequence sequence{{}, repeat, yoyo};
        std::ranges::transform(std::span(given(steps, "steps"), count), std::back_inserter(sequence.steps), tween_of);
        return to_c(succeeded(scene->status, own.tween_sequence(live(own, sprite), sequence)));
    });
}

fls_result fls_scene_cancel_tween(fls_scene* scene, fls_tween_id tween) {
    return attempt(scene, __func__, [&](Scene& own) { own.cancel_tween(from_c(tween)); });
}

fls_result fls_scene_finish_tween(fls_scene* scene, fls_tween_id tween) {
    return attempt(scene, __func__, [&](Scene& own) { own.finish_tween(from_c(tween)); });
}

bool fls_scene_tweening(fls_scene* scene, fls_tween_id tween) {
    return value_or(false, scene, __func__, [&](Scene& own) { return own.tweening(from_c(tween)); });
}

float fls_ease(int32_t curve, float t) { return ease(ease_of(curve), t); }
