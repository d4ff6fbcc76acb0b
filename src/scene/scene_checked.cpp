#include "scene/playback/state_reports.hpp"
#include "scene/scene_impl.hpp"
#include "scene/spawning.hpp"
#include "sprites/parts/edit_parts.hpp"

namespace flipsheet {

// The calls of `Scene` that say why they refuse a stale sprite or a bad value. Like those of scene.cpp, they only
// forward.

namespace {

constexpr std::string_view unless(bool valid, std::string_view fault) noexcept { return valid ? "" : fault; }

template <class Value> void set_effect(Sprites& sprites, Location at, Value Effects::*member, Value value) {
    if (at) {
        Effects effects = sprites.own_effects(at);
        effects.*member = value;
        sprites.set_own_effects(at, effects);
    }
}

constexpr std::string_view bad_lifetime = "the lifetime is negative or not a number";

} // namespace

// Sprites

void Scene::set_flash(SpriteId id, Color flash) {
    set_effect(impl().sprites(), impl().accept("set_flash", id), &Effects::flash, flash);
}
void Scene::set_outline(SpriteId id, Color outline) {
    set_effect(impl().sprites(), impl().accept("set_outline", id), &Effects::outline, outline);
}
void Scene::set_palette_row(SpriteId id, int row) {
    set_effect(impl().sprites(), impl().accept("set_palette_row", id), &Effects::palette_row, row);
}
void Scene::set_height(SpriteId id, float height) {
    if (const Location at = impl().accept("set_height", id, unless(is_finite(height), "the height is not finite"))) {
        impl().sprites().set_own_height(at, height);
    }
}
void Scene::set_pivot(SpriteId id, std::optional<Vec2> fraction) {
    if (const Location at = impl().accept(
            "set_pivot", id,
            unless(is_valid_pivot(fraction.value_or(Vec2{})), "the pivot is not a number, or is beyond a million"))) {
        flipsheet::set_pivot(impl().store(), at, fraction);
    }
}
void Scene::set_panel(SpriteId id, const std::optional<Panel>& panel) {
    const Location at =
        impl().accept("set_panel", id,
                      unless(!panel || is_valid(*panel),
                             "the size or a border is negative, or a number is not finite or is beyond a million"));
    const auto* current = find_composite<Panel>(impl().store(), at);
    if (at && panel && (current == nullptr || *current != *panel)) {
        edit_composite<Panel>(impl().store(), at) = *panel;
        impl().check(&MisuseChecks::slice, id, panel->slice);
    } else if (current != nullptr && !panel) {
        remove_composite(impl().store(), at);
    }
}
void Scene::set_local(SpriteId id, const Transform& local) {
    const std::string_view fault =
        parent(id) ? unless(is_finite(local), "the transform is not finite") : "the sprite is not attached";
    if (const Location at = impl().accept("set_local", id, fault)) {
        impl().sprites().set_link(at, &LinkSettings::local, canonical(local));
    }
}

float Scene::height(SpriteId id) const noexcept { return sprites().get(column::height, id); }
std::optional<Vec2> Scene::pivot(SpriteId id) const noexcept {
    const PartsRef parts = sprites().get(column::parts, id);
    return parts.has_pivot ? std::optional(parts.pivot) : std::nullopt;
}
std::optional<Panel> Scene::panel(SpriteId id) const {
    const auto* found = find_composite<Panel>(impl().store(), impl().store().find(id));
    return found != nullptr ? std::optional(*found) : std::nullopt;
}
Transform Scene::local(SpriteId id) const noexcept {
    return contains(id) ? sprites().link(impl().store().find(id)).local : Transform{};
}

// Time and state machines

void Scene::set_time_scale(SpriteId id, Speed scale) {
    if (const Location at = impl().accept(
            "set_time_scale", id, unless(scale.valid() && scale.raw() >= 0, "the scale is negative or not a number"))) {
        impl().playback().set_time_scale(at, scale);
    }
}
Speed Scene::time_scale(SpriteId id) const noexcept {
    return Speed::from_raw(static_cast<std::int64_t>(sprites().get(column::time_rate, id)));
}
void Scene::set_report_states(SpriteId id, bool report) {
    if (const Location at = impl().accept("set_report_states", id)) {
        flipsheet::set_report_states(impl().animation, at, report);
    }
}
bool Scene::trigger(SpriteId id, std::string_view name, AnyTime lifetime) {
    return impl().accept("trigger", id, unless(lifetime >= Time::zero(), bad_lifetime)) &&
           impl().check_failure(impl().machines().trigger(id, name, lifetime), &MisuseChecks::trigger, "trigger", id,
                                name);
}
bool Scene::trigger(SpriteId id, NameId name, AnyTime lifetime) {
    return trigger(id, impl().content.names().text(name), lifetime);
}
bool Scene::clear_trigger(SpriteId id, std::string_view name) {
    return impl().accept("clear_trigger", id) &&
           impl().check_failure(impl().machines().clear_trigger(id, name), &MisuseChecks::trigger, "clear_trigger", id,
                                name);
}
bool Scene::clear_trigger(SpriteId id, NameId name) { return clear_trigger(id, impl().content.names().text(name)); }

// Tweens

TweenId Scene::tween(SpriteId id, const Tween& tween) { return impl().start_tween("tween", id, {&tween, 1}, 1, false); }
TweenId Scene::tween_sequence(SpriteId id, const TweenSequence& sequence) {
    return impl().start_tween("tween_sequence", id, sequence.steps, sequence.repeat, sequence.yoyo);
}
void Scene::cancel_tween(TweenId id) {
    if (const Location at = impl().accept("cancel_tween", id)) {
        flipsheet::cancel_tween(impl().state, at, id.number);
    }
}
void Scene::cancel_tweens(SpriteId id) {
    if (const Location at = impl().accept("cancel_tweens", id)) {
        flipsheet::cancel_tweens(impl().state, at);
    }
}
void Scene::finish_tween(TweenId id) {
    if (const Location at = impl().accept("finish_tween", id)) {
        flipsheet::finish_tween(impl().state, at, id.number);
    }
}
bool Scene::tweening(TweenId id) const noexcept { return bool{find_tween(impl().state, id)}; }
bool Scene::tweening(SpriteId id) const noexcept {
    return contains(id) && impl().store().has(impl().store().find(id), flag::tweened);
}

} // namespace flipsheet
