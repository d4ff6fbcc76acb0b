#include "scene/tweens/sprite_tweens.hpp"
#include "scene/playback/sprite_time.hpp"

namespace flipsheet {
namespace {

template <std::size_t Count> Motion<Count> narrowed(const Motion<4>& wide) noexcept {
    Motion<Count> motion;
    std::copy_n(wide.from.begin(), Count, motion.from.begin());
    std::copy_n(wide.change.begin(), Count, motion.change.begin());
    return motion;
}

Lanes read_property(const Sprites& sprites, Location at, TweenTag tag) {
    const SpriteStore& store = sprites.store();
    Lanes lanes{};
    with_property(tag, [&]<class P>(P) { lanes = lanes_of<P>(store.get(own_column<P>, at)); });
    return tag == property::Letters::tween_tag ? Lanes{std::min(lanes[0], static_cast<float>(letters_of(store, at)))}
                                               : lanes;
}

void write_property(Sprites& sprites, Location at, TweenTag tag, const Lanes& lanes) {
    with_property(tag, [&]<class P>(P) { set_lanes<P>(sprites, at, lanes); });
}

template <class Test> std::size_t find_track(const TweenList& list, Test test) {
    return static_cast<std::size_t>(std::ranges::find_if(list.tracks, test) - list.tracks.begin());
}

} // namespace

SpriteTweens::SpriteTweens(SceneState& state, Location at)
    : state_(state), at_(at), list_(state.tweens.ensure(state.sprites.store().edit(column::tween_clock, at).list)) {
    SpriteStore& store = state.sprites.store();
    elapse(time_slept(store, at));
    store.cell(column::tween_clock, at).sleep = 0;
    store.edit(column::tween_time, at) = 0;
    for (Track& track : list_.tracks) {
        if (const Lanes change = list_.adds(track) ? change_by_game(track) : Lanes{}; change != Lanes{}) {
            list_.shift(track, change);
            write_value(track);
        }
    }
}

/// At one moment, tracks end, then tracks begin from the oldest, and then tweens end.
SpriteTweens::Next SpriteTweens::find_next(bool with_tween_ends) const noexcept {
    Next next;
    int best_rank = 0;
    for (std::size_t i = 0; i < list_.tracks.size(); ++i) {
        const Track& track = list_.tracks[i];
        const int rank = track.property == end_tag ? 2 : (track.begun ? 0 : 1);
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
    const TweenTag property = own.property;
    if (own.begun) {
        write_property(state_.sprites, at_, property, list_.last_value(own));
        return list_.erase(track);
    }
    const std::size_t other =
        find_track(list_, [property](const Track& each) { return each.begun && each.property == property; });
    const bool replaces = other < list_.tracks.size();
    if (replaces && list_.yields(own, list_.tracks[other])) {
        return list_.erase(track);
    }
    if (replaces && in_update) {
        write_value(list_.tracks[other]);
    }
    const Lanes value = read_property(state_.sprites, at_, property);
    const bool is_away = replaces && change_by_game(list_.tracks[other]) == Lanes{};
    list_.begin(own, value, is_away ? list_.resting_value(list_.tracks[other]).value_or(value) : value);
    if ((list_.adds(own) || is_shake(property)) && list_.next_time(own) > own.elapsed) {
        write_value(own);
    }
    if (replaces) {
        take_away(other);
    }
}

/// For a track that is cut short. A shake leaves nothing behind, and a jump lands.
void SpriteTweens::put_back(const Track& track) const {
    const auto shakes = [](const Segment& segment) { return segment.shakes > 0; };
    if (track.begun &&
        (track.property == property::Height::tween_tag || std::ranges::any_of(list_.segments_of(track), shakes))) {
        if (const std::optional<Lanes> rest = list_.resting_value(track)) {
            write_property(state_.sprites, at_, track.property, *rest);
        }
    }
}

/// How far the own value is from that which a track has given it.
Lanes SpriteTweens::change_by_game(const Track& track) const noexcept {
    const SpriteStore& store = state_.sprites.store();
    Lanes change{};
    with_property(track.property, [&]<class P>(P) {
        std::ranges::transform(lanes_of<P>(store.get(own_column<P>, at_)),
                               lanes_of<P>(with_lanes<P>(store, at_, value_of(track))), change.begin(), std::minus());
    });
    return change;
}

Lanes SpriteTweens::value_of(const Track& track) const noexcept {
    auto [zero, pass, gait, motion, lasts] = motion_of(list_, track);
    move_on(zero, pass, 0, gait.yoyo);
    float eased = share_of(pass, 0 - zero);
    if (gait.ease != Ease::linear) {
        eased = eased_share(list_.segments[gait.segment], eased);
    }
    return motion.value_at(eased);
}

void SpriteTweens::write_value(const Track& track) const {
    write_property(state_.sprites, at_, track.property, value_of(track));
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
            put_back(list_.tracks[i]);
            list_.erase(i);
        }
    }
}

void SpriteTweens::cancel_all() {
    std::ranges::for_each(list_.tracks, [this](const Track& track) { put_back(track); });
    list_.clear();
}

void SpriteTweens::finish(std::uint32_t tween) {
    const auto first_of_tween = [&] {
        return find_track(list_, [tween](const Track& each) { return each.tween == tween; });
    };
    for (std::size_t track = first_of_tween(); track < list_.tracks.size(); track = first_of_tween()) {
        if (Track& own = list_.tracks[track]; own.property == end_tag) {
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
            return each.tween == tween && (each.property != end_tag || each.despawns);
        })) {
        cancel(tween);
    }
}

void SpriteTweens::done() {
    SpriteStore& store = state_.sprites.store();
    std::int64_t sleep = std::min(find_next(true).wait, longest_sleep);
    std::uint32_t moving = 0;
    std::array<double*, tween_tag_count> zeros; // NOLINT: only those of `moving` are read.
    Flags flags = flag_if(!list_.tracks.empty(), flag::tweened);
    for (const Track& track : list_.tracks) {
        if (track.begun) {
            const TrackMotion next = motion_of(list_, track);
            with_property(track.property, [&]<class P>(P) {
                store.edit(column::gait<P>, at_) = next.gait;
                store.edit(column::motion<P>, at_) = narrowed<P::lanes>(next.motion);
                store.edit(column::pass<P>, at_) = next.pass;
                zeros[P::tween_tag] = &(store.edit(column::zero<P>, at_) = next.zero);
            });
            sleep = std::min(sleep, next.lasts);
            moving |= 1U << track.property;
            flags |= flag_if(list_.adds(track), flag::tween_adds);
        }
    }
    for (std::uint32_t rest = moving; rest != 0; rest &= rest - 1) {
        *zeros[std::countr_zero(rest)] -= static_cast<double>(sleep);
    }
    TweenClock& clock = store.cell(column::tween_clock, at_);
    clock.sleep = sleep;
    store.cell(column::tween_time, at_) = static_cast<double>(-sleep);
    store.edit(column::moving, at_) = moving;
    store.mark(at_.chunk(), change::motion);
    store.set_flags(at_, flag::tweened | flag::tween_adds, flags);
    if (list_.tracks.empty()) {
        state_.tweens.remove(clock.list);
        forget_time_if_idle(store, at_);
    }
}

} // namespace flipsheet
