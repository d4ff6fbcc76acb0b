#include "scene/tweens/sprite_tweens.hpp"
#include "scene/playback/sprite_time.hpp"

namespace flipsheet {
namespace {

template <std::size_t Count> Motion<Count> narrowed(const Motion<4>& wide) noexcept {
    Motion<Count> motion{wide.progress};
    std::copy_n(wide.from.begin(), Count, motion.from.begin());
    std::copy_n(wide.change.begin(), Count, motion.change.begin());
    return motion;
}

template <class Test> std::size_t find_track(const TweenList& list, Test test) {
    return static_cast<std::size_t>(std::ranges::find_if(list.tracks, test) - list.tracks.begin());
}

} // namespace

SpriteTweens::SpriteTweens(SceneState& state, Location at)
    : state_(state), at_(at), list_(state.tweens.ensure(state.sprites.store().edit(column::tween_clock, at).list)) {
    elapse(std::exchange(state.sprites.store().cell(column::tween_clock, at).time, 0));
}

/// At one moment, tracks end, then tracks begin from the oldest, and then tweens end.
SpriteTweens::Next SpriteTweens::find_next(bool with_tween_ends) const noexcept {
    Next next;
    int best_rank = 0;
    for (std::size_t i = 0; i < list_.tracks.size(); ++i) {
        const Track& track = list_.tracks[i];
        const int rank = track.property == Property::none ? 2 : (track.begun ? 0 : 1);
        const std::int64_t time = rank < 2 || with_tween_ends ? list_.next_time(track) : never;
        if (time != never && std::pair(time - track.elapsed, rank) < std::pair(next.wait, best_rank)) {
            next = {i, time - track.elapsed};
            best_rank = rank;
        }
    }
    return next;
}

void SpriteTweens::elapse(std::int64_t ticks) const noexcept {
    for (Track& track : list_.tracks) {
        track.elapsed += std::min(ticks, never - 1 - track.elapsed);
    }
}

/// In an update, a track starts from where the one that it replaces has come to. Between updates, that is in the column
/// already, unless a setter has since put another value there.
void SpriteTweens::begin_or_end(std::size_t track, bool in_update) {
    Track& own = list_.tracks[track];
    const Property property = own.property;
    if (own.begun) {
        write_property(state_.sprites, at_, property, list_.last_value(own));
        return list_.erase(track);
    }
    const std::size_t other =
        find_track(list_, [property](const Track& each) { return each.begun && each.property == property; });
    const bool replaces = other < list_.tracks.size();
    if (replaces && in_update) {
        write_value(list_.tracks[other]);
    }
    list_.begin(own, read_property(state_.sprites, at_, property));
    if (replaces) {
        take_away(other);
    }
}

void SpriteTweens::write_value(const Track& track) const {
    Motion<4> motion = motion_of(list_, track).motion;
    float eased = motion.progress.ticks_at(0) / motion.progress.divisor;
    if (motion.progress.ease != Ease::linear) {
        eased = eased_share(list_.segments[motion.progress.segment], eased);
    }
    write_property(state_.sprites, at_, track.property, motion.value_at(eased));
}

void SpriteTweens::write_values() const {
    for (const Track& track : list_.tracks) {
        if (track.begun) {
            write_value(track);
        }
    }
}

void SpriteTweens::settle() {
    for (Next next = find_next(false); next.wait == 0; next = find_next(false)) {
        begin_or_end(next.track, false);
    }
}

void SpriteTweens::cancel(std::uint32_t tween) {
    for (std::size_t i = list_.tracks.size(); i-- > 0;) {
        if (list_.tracks[i].tween == tween) {
            list_.erase(i);
        }
    }
}

void SpriteTweens::finish(std::uint32_t tween) {
    const auto first_of_tween = [&] {
        return find_track(list_, [tween](const Track& each) { return each.tween == tween; });
    };
    for (std::size_t track = first_of_tween(); track < list_.tracks.size(); track = first_of_tween()) {
        if (Track& own = list_.tracks[track]; own.property == Property::none) {
            own.timing = {};
            own.elapsed = 0;
            return;
        }
        begin_or_end(track, false);
    }
}

void SpriteTweens::take_away(std::size_t track) {
    const std::uint32_t tween = list_.tracks[track].tween;
    list_.erase(track);
    if (std::ranges::none_of(list_.tracks, [tween](const Track& each) {
            return each.tween == tween && (each.property != Property::none || each.despawns);
        })) {
        cancel(tween);
    }
}

void SpriteTweens::done() {
    SpriteStore& store = state_.sprites.store();
    std::int64_t wake = std::min(find_next(true).wait, longest_tween);
    std::uint32_t moving = 0;
    for (const Track& track : list_.tracks) {
        if (track.begun) {
            const TrackMotion next = motion_of(list_, track);
            with_property(track.property, [&](auto constant) {
                constexpr Property property = decltype(constant)::value;
                store.edit(column::motion<property>, at_) = narrowed<lane_count(property)>(next.motion);
            });
            wake = std::min(wake, next.lasts);
            moving |= 1U << static_cast<unsigned>(track.property);
        }
    }
    TweenClock& clock = store.cell(column::tween_clock, at_);
    clock = {0, wake, clock.list, moving};
    store.set_flags(at_, flag::tweened, flag_if(!list_.tracks.empty(), flag::tweened));
    if (list_.tracks.empty()) {
        state_.tweens.remove(clock.list);
        forget_time_if_idle(store, at_);
    }
}

} // namespace flipsheet
