#include "scene/scene_core.hpp"

namespace flipsheet {
namespace {

bool check_scale(SceneCore& core, std::string_view call, Speed scale) {
    return core.expect(scale.valid() && scale.raw() >= 0, call, "the scale is negative or not a number");
}

} // namespace

void Scene::update(AnyTime step) {
    core().check_time("update", step);
    core().content.forget_events();
    core().updater.update(core().animation, step);
    core().decorator.follow_time();
}

std::span<const Event> Scene::events() const noexcept { return core().updater.events(); }

void Scene::set_group(SpriteId id, int group) {
    if (const Location at = core().store().find(id); core().check_group("set_group", group) && at) {
        core().state.clock(group);
        set_own_time(core().state, at, {own_time_of(core().store(), at).scale, static_cast<std::uint8_t>(group)});
    }
}

void Scene::set_group_paused(int group, bool paused) {
    if (core().check_group("set_group_paused", group)) {
        core().state.clock(group).paused = paused;
    }
}

void Scene::set_group_scale(int group, Speed scale) {
    if (core().check_group("set_group_scale", group) && check_scale(core(), "set_group_scale", scale)) {
        core().state.clock(group).scale = scale;
    }
}

void Scene::hit_stop(SpriteId id, AnyTime time) {
    SpriteStore& store = core().store();
    const Location top = core().check_time("hit_stop", time) ? store.find(id) : Location{};
    for (const Slot slot : top ? core().sprites().subtree(top, Inherit::hit_stop) : std::span<const Slot>()) {
        if (const Location at = store.location(slot); time.count() > store.get(column::hold, at)) {
            set_hold(store, at, time);
            core().animation.refresh(at);
        }
    }
}

void Scene::set_time_scale(SpriteId id, Speed scale) {
    if (const Location at = core().store().find(id); check_scale(core(), "set_time_scale", scale) && at) {
        set_own_time(core().state, at, {scale, own_time_of(core().store(), at).group});
    }
}

int Scene::group(SpriteId id) const noexcept { return core().get(column::time_group, id); }
Time Scene::hit_stop_left(SpriteId id) const noexcept { return Time{core().get(column::hold, id)}; }

Speed Scene::time_scale(SpriteId id) const noexcept {
    return Speed::from_raw(static_cast<std::int64_t>(core().get(column::time_rate, id)));
}

Clock Scene::group_clock(int group) const noexcept {
    const std::vector<Clock>& clocks = core().state.clocks;
    return group >= 0 && group < std::ssize(clocks) ? clocks[static_cast<std::size_t>(group)] : Clock{};
}

} // namespace flipsheet
