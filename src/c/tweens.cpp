#include "c/forward.hpp"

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

Tween tween_of(const fls_tween_desc* given_desc) {
    const fls_tween_desc desc = complete(given(given_desc, "desc"), fls_init_tween_desc);
    expect(desc.properties < FLS_TWEEN_SKEW << 1U, "`properties` has an unknown bit");
    const auto when = [&desc](unsigned bit, auto value) {
        return (desc.properties & bit) != 0 ? std::optional(from_c(value)) : std::nullopt;
    };
    const auto custom = [&](unsigned place) { return when(unsigned{FLS_TWEEN_CUSTOM} << place, desc.custom[place]); };
    return {.position = when(FLS_TWEEN_POSITION, desc.position),
            .scale = when(FLS_TWEEN_SCALE, desc.scale),
            .rotation = when(FLS_TWEEN_ROTATION, desc.rotation),
            .skew = when(FLS_TWEEN_SKEW, desc.skew),
            .tint = when(FLS_TWEEN_TINT, desc.tint),
            .opacity = when(FLS_TWEEN_OPACITY, desc.opacity),
            .flash = when(FLS_TWEEN_FLASH, desc.flash),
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
            .name = desc.name != nullptr ? desc.name : "",
            .shake_all_round = desc.shake_all_round};
}

} // namespace

void fls_init_tween_desc(fls_tween_desc* desc, size_t size) {
    write_defaults(desc, size, [](fls_tween_desc& tween) { tween.repeat = 1; });
}

fls_tween_id fls_scene_tween(fls_scene* scene, fls_sprite_id sprite, const fls_tween_desc* desc) {
    return value_of(scene, __func__,
                    [&](Scene& own) { return to_c(succeeded(own.tween(live(own, sprite), tween_of(desc)))); });
}

fls_tween_id fls_scene_tween_sequence(fls_scene* scene, fls_sprite_id sprite, const fls_tween_desc* steps, size_t count,
                                      int32_t repeat, bool yoyo) {
    return value_of(scene, __func__, [&](Scene& own) {
        const TweenSequence sequence{convert_each(steps, count, "steps", tween_of), repeat, yoyo};
        return to_c(succeeded(own.tween_sequence(live(own, sprite), sequence)));
    });
}

fls_result fls_scene_cancel_tween(fls_scene* scene, fls_tween_id tween) {
    return act(scene, __func__, &Scene::cancel_tween, tween);
}

fls_result fls_scene_cancel_tweens(fls_scene* scene, fls_sprite_id sprite) {
    return act(scene, __func__, &Scene::cancel_tweens, sprite);
}

fls_result fls_scene_finish_tween(fls_scene* scene, fls_tween_id tween) {
    return act(scene, __func__, &Scene::finish_tween, tween);
}

bool fls_scene_tweening(fls_scene* scene, fls_tween_id tween) {
    return value_of(scene, __func__, [&](Scene& own) { return own.tweening(from_c(tween)); });
}

bool fls_scene_has_tweens(fls_scene* scene, fls_sprite_id sprite) {
    return value_of(scene, __func__, [&](Scene& own) { return own.tweening(live(own, sprite)); });
}

float fls_ease(int32_t curve, float t) { return ease(ease_of(curve), t); }
