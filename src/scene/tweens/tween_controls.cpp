#include "scene/tweens/tween_controls.hpp"
#include "scene/tweens/sprite_tweens.hpp"

namespace flipsheet {
namespace {

const TweenList& list_at(const SceneState& state, Location at) noexcept {
    return state.tweens[state.sprites.store().get(column::tween_clock, at).list];
}

template <class Change> void change_tweens(SceneState& state, Location at, Change change) {
    if (state.sprites.store().has(at, flag::tweened)) {
        SpriteTweens tweens(state, at);
        change(tweens);
        tweens.done();
    }
}

} // namespace

std::uint32_t start_tween(SceneState& state, Location at, TweenList& made, NameId name, bool despawns) {
    const TweenList& list = list_at(state, at);
    if (static_cast<std::size_t>(std::ranges::count(list.tracks, Property::none, &Track::property)) >= most_tweens ||
        list.segments.size() + made.segments.size() > most_segments) {
        return 0;
    }
    state.last_tween = std::max(state.last_tween + 1, 1U);
    for (Track& track : made.tracks) {
        track.tween = state.last_tween;
    }
    made.tracks.back().name = name;
    made.tracks.back().despawns = despawns;
    SpriteTweens tweens(state, at);
    tweens.list().append(made);
    tweens.settle();
    tweens.done();
    return state.last_tween;
}

Location find_tween(const SceneState& state, TweenId id) noexcept {
    const Location at = state.sprites.store().find(id.sprite);
    return at && std::ranges::count(list_at(state, at).tracks, id.number, &Track::tween) > 0 ? at : Location{};
}

void cancel_tween(SceneState& state, Location at, std::uint32_t number) {
    change_tweens(state, at, [number](SpriteTweens& tweens) { tweens.cancel(number); });
}

void cancel_tweens(SceneState& state, Location at) {
    change_tweens(state, at, [](SpriteTweens& tweens) { tweens.list().clear(); });
}

void finish_tween(SceneState& state, Location at, std::uint32_t number) {
    change_tweens(state, at, [number](SpriteTweens& tweens) { tweens.finish(number); });
}

void release_properties(SceneState& state, Location at, Inherit inherited) {
    change_tweens(state, at, [inherited](SpriteTweens& tweens) {
        const std::vector<Track>& tracks = tweens.list().tracks;
        const auto is_local = [inherited](const Track& track) {
            return (local_when(track.property) & inherited) != Inherit::none;
        };
        for (auto track = std::ranges::find_if(tracks, is_local); track != tracks.end();
             track = std::ranges::find_if(tracks, is_local)) {
            tweens.take_away(static_cast<std::size_t>(track - tracks.begin()));
        }
    });
}

} // namespace flipsheet
