#include "scene/scene_core.hpp"
#include "scene/tweens/sprite_tweens.hpp"

namespace flipsheet {
namespace {

const TweenList& list_at(const SceneState& state, Location at) noexcept {
    return state.tweens[state.sprites.store().get(column::tween_clock, at).list];
}

/// None unless the tween is running.
Location find_tween(const SceneState& state, TweenId id) noexcept {
    const Location at = state.sprites.store().find(id.sprite);
    return at && std::ranges::count(list_at(state, at).tracks, id.number, &Track::tween) > 0 ? at : Location{};
}

void change_tween(SceneCore& core, std::string_view call, TweenId id, void (SpriteTweens::*change)(std::uint32_t)) {
    if (core.accept(call, id.sprite,
                    unless(bool{find_tween(core.state, id)},
                           "the tween has finished or was cancelled; ask `tweening` first"))) {
        change_tweens(core.state, core.store().find(id.sprite),
                      [&](SpriteTweens& tweens) { (tweens.*change)(id.number); });
    }
}

TweenId start_tween(SceneCore& core, std::string_view call, SpriteId id, std::span<const Tween> steps, int repeat,
                    bool yoyo) {
    SceneState& state = core.state;
    TweenList& made = core.new_tween;
    const Location at = core.accept(call, id, make_tracks(steps, repeat, yoyo, made));
    if (!at) {
        return {};
    }
    if (const TweenList& list = list_at(state, at);
        static_cast<std::size_t>(std::ranges::count(list.tracks, end_tag, &Track::property)) >= most_tweens ||
        list.segments.size() + made.segments.size() > most_segments) {
        core.diagnostics.tell(call, "the sprite would have over 256 tweens, or over 65,536 targets in all");
        return {};
    }
    state.last_tween = std::max(std::max(state.last_tween, state.tween_floor) + 1, 1U);
    for (Track& track : made.tracks) {
        track.tween = state.last_tween;
    }
    made.tracks.back().name = core.content.tween_names().add(steps.back().name);
    made.tracks.back().despawns = steps.back().despawn_at_end;
    SpriteTweens tweens(state, at);
    tweens.list().append(made);
    tweens.settle();
    tweens.done();
    return {id, state.last_tween};
}

} // namespace

TweenId Scene::tween(SpriteId id, const Tween& tween) {
    return start_tween(core(), "tween", id, {&tween, 1}, 1, false);
}

TweenId Scene::tween_sequence(SpriteId id, const TweenSequence& sequence) {
    return start_tween(core(), "tween_sequence", id, sequence.steps, sequence.repeat, sequence.yoyo);
}

void Scene::cancel_tween(TweenId id) { change_tween(core(), "cancel_tween", id, &SpriteTweens::cancel); }
void Scene::finish_tween(TweenId id) { change_tween(core(), "finish_tween", id, &SpriteTweens::finish); }

void Scene::cancel_tweens(SpriteId id) {
    if (const Location at = core().accept("cancel_tweens", id)) {
        change_tweens(core().state, at, [](SpriteTweens& tweens) { tweens.cancel_all(); });
    }
}

bool Scene::tweening(TweenId id) const noexcept { return bool{find_tween(core().state, id)}; }

bool Scene::tweening(SpriteId id) const noexcept {
    const Location at = core().store().find(id);
    return at && core().store().has(at, flag::tweened);
}

} // namespace flipsheet
