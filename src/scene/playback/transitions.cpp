#include "scene/playback/transitions.hpp"
#include "anim/chain.hpp"
#include "scene/playback/state_reports.hpp"
#include "scene/tweens/motion.hpp"

#include <tuple>

namespace flipsheet {

void prepare_removal(const AnimationSystem& animation, Location at) {
    const Chunk& chunk = animation.store().chunk(at.chunk());
    if (std::int32_t* countdowns = chunk.values(column::countdown)) {
        countdowns[at.row()] = countdown::stopped;
    }
    if (constexpr auto pooled = ColumnSet::of(column::queue, column::fades, column::signals, column::tween_clock);
        !chunk.present.meets(pooled)) {
        return;
    }
    animation.change_queue(at, [](std::vector<Cue>& cues) { cues.clear(); });
    animation.end_fades(at);
    if (std::uint32_t* signals = chunk.values(column::signals)) {
        animation.state.signals.remove(signals[at.row()]);
    }
    if (TweenClock* clocks = chunk.values(column::tween_clock)) {
        animation.state.tweens.remove(clocks[at.row()].list);
    }
}

void despawn(const AnimationSystem& animation, Location at, SpriteId id) {
    animation.state.sprites.remove(at, id, [&](Location member) { prepare_removal(animation, member); });
}

void despawn(const AnimationSystem& animation, SpriteId id) {
    if (const Location at = animation.store().find(id)) {
        despawn(animation, at, id);
    }
}

void Transitions::play_all(const Update& update, std::span<Location> rows) {
    const SpriteStore& store = update.animation.store();
    std::size_t attached = 0;
    for (const Location at : rows) {
        if (store.has(at, flag::attached)) {
            rows[attached++] = at;
        } else {
            play(update, at);
        }
    }
    play_attached(update, rows.first(attached));

    // These come last, and in order of time, so that neither threads nor a split of the update change the result.
    std::ranges::sort(rejoins_, {}, [](const Rejoin& rejoin) { return std::pair(rejoin.time, rejoin.slot); });
    for (const Rejoin& rejoin : rejoins_) {
        update.animation.show(store.location(rejoin.slot), rejoin.playback, true);
    }
    rejoins_.clear();
    release_if_oversized(rejoins_, store.size());
    release_if_oversized(by_depth_, store.size());
}

/// An attached sprite's time stops when it despawns with an ancestor. Where one may, ancestors go first.
void Transitions::play_attached(const Update& update, std::span<Location> rows) {
    const SpriteStore& store = update.animation.store();
    const bool any_may_end = std::ranges::any_of(rows, [&](Location at) {
        return store.has(at, flag::has_children) && update.animation.read(at).despawn_at_end;
    });
    by_depth_.clear();
    for (const Location at : rows) {
        std::uint32_t depth = 0;
        for (Location above = at; any_may_end && above; above = parent_of(store, above)) {
            ++depth;
        }
        by_depth_.emplace_back(depth, at.bits);
    }
    if (any_may_end) {
        std::ranges::sort(by_depth_);
    }
    for (const auto& [depth, bits] : by_depth_) {
        play(update, Location{bits});
    }
}

/// Plays one sprite from the start of the update until its end, or until the sprite despawns.
void Transitions::play(const Update& update, Location at) {
    const AnimationSystem& animation = update.animation;
    const SpriteTime time(update.groups, animation.store().chunk(at.chunk()), at.row());
    const Time end = update.endings.end_of(animation.store(), at);
    const Time until =
        end == max_time ? time.group.passed : std::min(time.group.passed, Clock(time.group.clock).tick(end));
    if (!time.runs(until)) {
        return;
    }
    Playback playback = animation.read(at);
    clip_events_.clear();
    if (!is_stopped(playback.playhead) || animation.has_timers(at)) {
        advance_playback(animation, at, playback, time.own(until));
        report(update, at, time);
    }
    conclude(update, at, playback);
}

void Transitions::advance_playback(const AnimationSystem& animation, Location at, Playback& playback, Time time) {
    const ContentRegistry& content = animation.content;
    const Heading heading = animation.heading(at);
    const Report wanted = animation.watches_windows(at) ? Report::states : Report::usual;
    ClipId clip = content.clips().id(playback.clip);
    const MachineEntry* const entry = animation.machine(at);
    if (entry == nullptr && animation.store().get(column::fades, at) != 0) {
        Fades fades = animation.fades(at);
        fades.advance(content.lookup(heading), playback.playhead.paused ? Time{} : time);
        animation.set_fades(at, fades);
    }
    if (entry != nullptr) {
        animation.change_fades(at, *entry,
                               [&](Fades* fades) { advance_machine(animation, at, playback, time, wanted, fades); });
    } else if (!animation.queue(at).empty()) {
        animation.change_queue(at, [&](std::vector<Cue>& cues) {
            const std::size_t taken =
                advance(content.lookup(heading), clip, cues, playback.playhead, time, &clip_events_, wanted);
            cues.erase(cues.begin(), cues.begin() + static_cast<std::ptrdiff_t>(taken));
        });
        playback.clip = clip.index;
    } else {
        advance(content.resolve(clip.index, heading).clip(), playback.playhead, time, &clip_events_, wanted);
        for (ClipEvent& event : clip_events_) {
            event.clip = clip;
        }
    }
    if (animation.signals(at).reports) {
        remember_windows(animation, at, playback);
    }
}

/// The time is divided wherever a trigger's lifetime ends. A transition at that very tick still consumes it.
void Transitions::advance_machine(const AnimationSystem& animation, Location at, Playback& playback, Time time,
                                  Report wanted, Fades* fades) {
    const MachineEntry& entry = *animation.machine(at);
    const Heading heading = animation.heading(at);
    const ClipLookup clips = animation.content.lookup(heading);
    MachineState state = animation.machine_state(at, entry.machine);
    Time done{};
    const auto advance_by = [&](Time part) {
        const std::size_t first = clip_events_.size();
        entry.machine.advance(clips, state, playback.playhead, part, &clip_events_, wanted, fades);
        for (ClipEvent& event : std::span(clip_events_).subspan(first)) {
            event.first += done;
            event.last += done;
        }
        done += part;
    };
    const auto run_timers = [&](Signals& signals) {
        const Time part = std::min(time - done, std::ranges::min(signals.timers, {}, &TriggerTimer::left).left);
        advance_by(part);
        for (TriggerTimer& timer : signals.timers) {
            if (timer.left -= part; timer.left == Time::zero()) {
                entry.machine.clear_trigger(clips, state, playback.playhead, entry.machine.triggers()[timer.trigger],
                                            fades);
            }
        }
        signals.keep_timers(state.triggers);
    };
    const bool divided = !animation.signals(at).timers.empty();
    do {
        animation.signals(at).timers.empty() ? advance_by(time - done) : animation.change_signals(at, run_timers);
    } while (done < time);
    if (divided) {
        merge_repeats(clip_events_, 0);
    }
    animation.store().cell(column::machine_place, at) = {state.state, state.triggers};
    playback.clip = entry.clip_of(state).index;
}

/// Turns the clip's events into the scene's.
void Transitions::report(const Update& update, Location at, const SpriteTime& time) {
    const AnimationSystem& animation = update.animation;
    const SpriteStore& store = animation.store();
    const auto name_of = [&](const ClipEvent& event) -> std::string_view {
        const auto place = static_cast<std::size_t>(event.marker);
        switch (event.kind) {
        case EventKind::marker: return animation.resolve(at, event.clip.index).clip().desc().markers[place].name;
        case EventKind::window_opened:
        case EventKind::window_closed:
            return animation.content.names().text(animation.resolve(at, event.clip.index).entry.windows[place]);
        case EventKind::state_entered: return state_name(animation, at, event.marker);
        default: return {};
        }
    };
    for (ClipEvent& event : clip_events_) {
        event.first = time.outer(event.first);
        event.last = time.outer(event.last);
        const bool on_request =
            event.kind == EventKind::looped ? store.get(column::report_loops, at) : animation.signals(at).reports;
        if (on_request || event.kind == EventKind::marker || event.kind == EventKind::finished) {
            update.events.push_back({store.id(at), store.get(own_column<property::User>, at), event.clip, event.kind,
                                     name_of(event), event.count, event.first, event.last});
        }
    }
}

/// Clips change only where they end, or in a window, which then closes. So those events tell what shorter updates would
/// have left the sprite with.
void Transitions::conclude(const Update& update, Location at, const Playback& playback) {
    const AnimationSystem& animation = update.animation;
    SpriteStore& store = animation.store();
    const SheetIndex sheet = animation.resolve(at, playback.clip).entry.sheet;
    Time last_end{};
    Time last_turn{};
    std::optional<Time> changed_sheet;
    for (const ClipEvent& event : clip_events_) {
        if (event.kind != EventKind::finished && event.kind != EventKind::window_closed) {
            continue;
        }
        const ResolvedClip passed = animation.resolve(at, event.clip.index);
        last_end = std::max(last_end, event.last);
        if (passed.entry.sheet != sheet) {
            changed_sheet = std::max(changed_sheet.value_or(Time{}), event.last);
        }
        if (passed.mirrored && event.last >= last_turn && !inherits(store, at, Inherit::flip)) {
            last_turn = event.last;
            animation.state.sprites.set_flags(at, flag::flip_x, flip_flags(*passed.mirrored, false));
        }
    }
    if (playback.despawn_at_end && playback.playhead.finished && !playback.playhead.fresh) {
        update.endings.add(store, at, last_end,
                           store.has(at, flag::has_children) || store.chunk(at.chunk()).may_have(flag::tweened));
    }
    if (changed_sheet || sheet != store.cell(column::sheet, at)) {
        rejoins_.push_back({changed_sheet.value_or(Time{}), store.slot(at), playback});
    } else {
        animation.show(at, playback);
    }
}

} // namespace flipsheet
