#include "scene/playback/transitions.hpp"

#include <tuple>

namespace flipsheet {

void despawn(const AnimationSystem& animation, SpriteId id) {
    if (const Location at = animation.store().find(id)) {
        animation.state.sprites.remove(at, id.index, [&](Location member) {
            // A gap keeps its other values, so only what would run on, or is kept elsewhere, is cleared.
            if (std::int32_t* countdowns = animation.store().chunk(member.chunk()).values(column::countdown)) {
                countdowns[member.row()] = countdown::stopped;
                animation.change_queue(member, [](std::vector<Cue>& cues) { cues.clear(); });
            }
        });
    }
}

void Transitions::play_all(const AnimationSystem& animation, std::span<const GroupTime> groups,
                           std::span<Location> rows, std::vector<Event>& events) {
    const SpriteStore& store = animation.store();
    any_parent_ended_ = false;
    std::size_t attached = 0;
    for (const Location at : rows) {
        if (store.has(at, flag::attached)) {
            rows[attached++] = at;
        } else {
            const GroupTime& group = groups[store.get(column::time_group, at)];
            play(animation, at, group, group.passed, events);
        }
    }
    play_attached(animation, groups, rows.first(attached), events);

    // These come last, and in order of time, so that neither threads nor a split of the update change the result.
    std::ranges::sort(rejoins_, {}, [](const Rejoin& rejoin) { return std::pair(rejoin.time, rejoin.slot); });
    for (const Rejoin& rejoin : rejoins_) {
        animation.show(store.location(rejoin.slot), rejoin.playback, true);
    }
    for (const SpriteId id : ended_) {
        despawn(animation, id);
    }
    rejoins_.clear();
    ended_.clear();
    release_if_oversized(rejoins_, store.size());
    release_if_oversized(ended_, store.size());
    release_if_oversized(by_depth_, store.size());
}

/// An attached sprite's time stops when it despawns with an ancestor. Where one may, ancestors go first.
void Transitions::play_attached(const AnimationSystem& animation, std::span<const GroupTime> groups,
                                std::span<Location> rows, std::vector<Event>& events) {
    const SpriteStore& store = animation.store();
    const bool any_may_end = any_parent_ended_ || std::ranges::any_of(rows, [&](Location at) {
                                 return store.has(at, flag::has_children) && animation.read(at).despawn_at_end;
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
        const Location at{bits};
        const GroupTime& group = groups[store.get(column::time_group, at)];
        Time until = group.passed;
        for (Location above = parent_of(store, at); any_parent_ended_ && above; above = parent_of(store, above)) {
            if (const Time end{store.get(column::end_time, above)}; end >= Time::zero()) {
                until = std::min(until, Clock(group.clock).tick(end));
            }
        }
        play(animation, at, group, until, events);
    }
}

/// Plays one sprite from the start of the update until that much of its group's time has passed.
void Transitions::play(const AnimationSystem& animation, Location at, const GroupTime& group, Time until,
                       std::vector<Event>& events) {
    if (group.clock.paused) {
        return;
    }
    const Time hold{animation.store().get(column::hold, at)};
    animation.store().set(column::hold, at, std::max(hold - group.passed, Time::zero()).count());
    if (hold > until) {
        return;
    }
    Playback playback = animation.read(at);
    clip_events_.clear();
    if (!is_stopped(playback.playhead)) {
        advance_playback(animation, at, playback, until - hold);
        report(animation, at, group, hold, events);
    }
    conclude(animation, at, playback);
}

void Transitions::advance_playback(const AnimationSystem& animation, Location at, Playback& playback, Time time) {
    const ContentRegistry& content = animation.content;
    const Heading heading = animation.heading(at);
    ClipId clip = content.clips().id(playback.clip);
    if (const MachineEntry* entry = animation.machine(at)) {
        MachineState state = animation.machine_state(at, *entry);
        entry->machine.advance(content.lookup(heading), state, playback.playhead, time, &clip_events_);
        animation.store().cell(column::machine_place, at) = {state.state, state.triggers};
        clip = entry->clip_of(state);
    } else if (!animation.queue(at).empty()) {
        animation.change_queue(at, [&](std::vector<Cue>& cues) {
            const std::size_t taken =
                advance(content.lookup(heading), clip, cues, playback.playhead, time, &clip_events_);
            cues.erase(cues.begin(), cues.begin() + static_cast<std::ptrdiff_t>(taken));
        });
    } else {
        advance(content.resolve(clip.index, heading).clip(), playback.playhead, time, &clip_events_);
        for (ClipEvent& event : clip_events_) {
            event.clip = clip;
        }
    }
    playback.clip = clip.index;
}

/// Turns the clip's events, which began `offset` into the group's time, into the scene's.
void Transitions::report(const AnimationSystem& animation, Location at, const GroupTime& group, Time offset,
                         std::vector<Event>& events) {
    const SpriteStore& store = animation.store();
    for (ClipEvent& event : clip_events_) {
        event.first = group.outer(offset + event.first);
        event.last = group.outer(offset + event.last);
        std::string_view marker;
        if (event.kind == EventKind::marker) {
            marker = animation.resolve(at, event.clip.index)
                         .clip()
                         .desc()
                         .markers[static_cast<std::size_t>(event.marker)]
                         .name;
        }
        if (event.kind != EventKind::looped || store.get(column::report_loops, at)) {
            events.push_back({store.id(at), store.get(column::user, at), event.clip, event.kind, marker, event.count,
                              event.first, event.last});
        }
    }
}

/// Clips change only where they end. So the ends tell what shorter updates would have left the sprite with.
void Transitions::conclude(const AnimationSystem& animation, Location at, const Playback& playback) {
    SpriteStore& store = animation.store();
    const SheetIndex sheet = animation.resolve(at, playback.clip).entry.sheet;
    Time last_end{};
    Time last_turn{};
    std::optional<Time> changed_sheet;
    for (const ClipEvent& event : clip_events_) {
        if (event.kind != EventKind::finished) {
            continue;
        }
        const ResolvedClip passed = animation.resolve(at, event.clip.index);
        last_end = std::max(last_end, event.last);
        if (passed.entry.sheet != sheet) {
            changed_sheet = std::max(changed_sheet.value_or(Time{}), event.last);
        }
        if (passed.mirrored && event.last >= last_turn && !store.has(at, flag::attached)) {
            last_turn = event.last;
            store.set_flags(at, flag::flip_x, flip_flags(*passed.mirrored, false));
        }
    }
    if (playback.despawn_at_end && playback.playhead.finished && !playback.playhead.fresh) {
        ended_.push_back(store.id(at));
        if (store.has(at, flag::has_children)) {
            store.set(column::end_time, at, last_end.count());
            any_parent_ended_ = true;
        }
    }
    if (changed_sheet || sheet != store.cell(column::sheet, at)) {
        rejoins_.push_back({changed_sheet.value_or(Time{}), store.slot(at), playback});
    } else {
        animation.show(at, playback);
    }
}

} // namespace flipsheet
