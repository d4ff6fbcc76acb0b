#include "scene/sweep.hpp"

#include "anim/fixed.hpp"
#include "scene/due.hpp"

namespace flipsheet {

void Sweep::run(std::size_t first, std::size_t end) {
    constexpr std::size_t block = 2048; // Small enough to stay in the first cache between finding and moving.
    constexpr std::size_t ahead = 12;
    const FindDue find_due = due_kernel(stage_.sprites.vectorised());
    std::array<std::uint16_t, block + due_slack> places; // NOLINT: written before it is read.
    for (; first < end; first += block) {
        const std::size_t due = find_due(&group_.due[first], std::min(block, end - first), group_.now, places.data());
        harvest_.frames_changed |= due > 0;
        const auto others = std::span(places).first(follow_links(first, std::span(places).first(due)));
        for (std::size_t i = 0; i < others.size() + ahead; ++i) {
            if (i < others.size()) {
                fetch(first + others[i]);
            }
            if (i >= ahead) {
                move_on(first + others[i - ahead]);
            }
        }
    }
}

void Sweep::fetch(std::size_t place) const noexcept {
    const auto [step, slot] = group_.cursors[place];
    if (step == 0) {
        prefetch(&group_.players[place].playhead);
        prefetch(&group_.players[place].despawn_at_end);
    }
    prefetch(&group_.clips[place]);
    prefetch(&stage_.sprites.table().tags[slot]);
    prefetch(&stage_.users[slot]);
}

/// By the cheapest way that applies.
void Sweep::move_on(std::size_t place) {
    if (group_.cursors[place].step != 0 ? follow_link_with_news(place) : follow_link_at_speed(place)) {
        return;
    }
    if (const Slot slot = group_.cursors[place].slot; stage_.players.traits[slot].attached) {
        harvest_.attached.push_back(slot);
    } else {
        play(place, group_.now);
    }
}

/// Moves on the sprites that only go to their next frame. Leaves the others in `due`, and returns how many.
std::size_t Sweep::follow_links(std::size_t first, std::span<std::uint16_t> due) noexcept {
    const StepTable::Step* const steps = library_.steps().steps();
    Tick* const ticks = &group_.due[first];
    Cursor* const cursors = &group_.cursors[first];
    const Tick now = group_.now;
    const FrameWriter write = write_;
    std::size_t left = 0;
    for (const std::uint16_t place : due) {
        const Cursor cursor = cursors[place];
        const StepTable::Step step = steps[cursor.step];
        if (now - ticks[place] < step.duration && step.news == 0) [[likely]] {
            ticks[place] += step.duration;
            cursors[place].step = step.next;
            write(cursor.slot, step.frame);
        } else {
            due[left++] = place;
        }
    }
    return left;
}

/// This and the next return false, having changed nothing, if more happens than that one step is entered.
bool Sweep::follow_link_with_news(std::size_t place) {
    const StepTable::Step& step = library_.steps().steps()[group_.cursors[place].step];
    if (group_.now - group_.due[place] >= step.duration) {
        return false;
    }
    enter(place, step);
    group_.due[place] += step.duration;
    group_.cursors[place].step = step.next;
    return true;
}

/// At another speed than 1 the remainder counts, so the player is kept up to date instead of a cursor.
bool Sweep::follow_link_at_speed(std::size_t place) {
    const Slot slot = group_.cursors[place].slot;
    Player& player = group_.players[place];
    Playhead& playhead = player.playhead;
    const Time passed = between(player.anchor, group_.now);
    if (playhead.speed.raw() <= 0 || playhead.speed == Speed{} || playhead.paused || playhead.finished ||
        playhead.fresh || passed <= Time::zero()) {
        return false;
    }
    const Players& players = stage_.players;
    const ClipEntry& shown = library_.show(group_.clips[place], players.headings[slot]).entry;
    const ClipTimeline& timeline = ClipTimeline::of(*shown.clip);
    const auto [old_step, cycles] = timeline.locate(playhead);
    const StepTable::Step& step =
        library_.steps().steps()[players.link(playhead, players.traits[slot], shown, old_step)];

    const auto rate = static_cast<std::uint64_t>(playhead.speed.raw());
    std::uint32_t fraction = playhead.fraction;
    const std::int64_t position = playhead.position.count() + fixed::scale(passed.count(), rate, fraction);
    const std::int64_t into_step = position - timeline.steps[old_step].end - cycles * timeline.cycle;
    if (into_step < 0 || into_step >= step.duration) {
        return false;
    }
    enter(place, step);
    playhead.position = Time{timeline.fold(position, timeline.cycles_for(playhead))};
    playhead.fraction = fraction;
    player.anchor = group_.now;
    group_.due[place] = after(group_.now, Time{fixed::time_for(step.duration - into_step, rate, fraction)});
    return true;
}

/// Shows a step from when the sprite was due, and reports its news.
void Sweep::enter(std::size_t place, const StepTable::Step& step) {
    const Slot slot = group_.cursors[place].slot;
    if (step.news != 0) {
        const StepTable::News& news = library_.steps().news(step);
        Event& event = harvest_.events.emplace_back();
        event.sprite = stage_.sprites.id(slot);
        event.user = stage_.users[slot];
        event.clip = library_.clips().id(group_.clips[place]);
        event.kind = news.kind;
        event.marker = news.marker;
        event.count = 1;
        event.first = event.last = step_.outer(between(step_.start, group_.due[place]));
    }
    write_(slot, step.frame);
}

void Sweep::play(std::size_t place, Tick until) {
    const Seat seat{group_, place};
    const Slot slot = seat.slot();
    const Heading& heading = stage_.players.headings[slot];
    Player& player = seat.player();
    Players::catch_up(player, library_.show(seat.clip(), heading).clip(), step_.start);

    harvest_.clip_events.clear();
    if (const Time time = between(player.anchor, until); time >= Time::zero()) {
        advance_player(seat, time);
        report(slot, between(step_.start, player.anchor));
        player.anchor = group_.now;
    }
    const ClipEntry& shown = library_.show(seat.clip(), heading).entry;
    const auto is_end = [](const ClipEvent& event) { return event.kind == EventKind::finished; };
    const Traits traits = stage_.players.traits[slot];
    if (traits.owner || until != group_.now || shown.sheet != stage_.sprites.table().tags[slot].sheet ||
        std::ranges::any_of(harvest_.clip_events, is_end)) {
        defer(slot, player, shown.sheet);
    } else {
        write_(slot, stage_.players.schedule(seat, shown));
    }
}

void Sweep::advance_player(Seat seat, Time time) {
    const Slot slot = seat.slot();
    Player& player = seat.player();
    Players& players = stage_.players;
    const Heading& heading = players.headings[slot];
    std::vector<ClipEvent>& events = harvest_.clip_events;
    ClipId clip = library_.clips().id(seat.clip());
    if (players.machines[slot].id) {
        MachineUse& use = players.machines.edit(slot);
        const StateMachine& machine = library_.machines()[use.id.index];
        machine.advance(library_.lookup(heading), use.state, player.playhead, time, &events);
        clip = clip_of_state(machine, use.state);
    } else if (!players.queues[slot].empty()) {
        std::vector<Cue>& queue = players.queues.edit(slot);
        const std::size_t taken = advance(library_.lookup(heading), clip, queue, player.playhead, time, &events);
        queue.erase(queue.begin(), queue.begin() + static_cast<std::ptrdiff_t>(taken));
    } else {
        advance(library_.show(clip.index, heading).clip(), player.playhead, time, &events);
        for (ClipEvent& event : events) {
            event.clip = clip;
        }
    }
    seat.clip() = clip.index;
}

/// Turns the clip's events, which began `offset` into the group's step, into the scene's.
void Sweep::report(Slot slot, Time offset) {
    for (ClipEvent& event : harvest_.clip_events) {
        event.first = step_.outer(offset + event.first);
        event.last = step_.outer(offset + event.last);
        std::string_view marker;
        if (event.kind == EventKind::marker) {
            const Clip& clip = library_.show(event.clip.index, stage_.players.headings[slot]).clip();
            marker = clip.desc().markers[static_cast<std::size_t>(event.marker)].name;
        }
        if (event.kind != EventKind::looped || stage_.players.traits[slot].report_loops) {
            harvest_.events.push_back({stage_.sprites.id(slot), stage_.users[slot], event.clip, event.kind, marker,
                                       event.count, event.first, event.last});
        }
    }
}

/// Clips change only where they end. So the ends tell what a sprite would have been left with by shorter steps.
void Sweep::defer(Slot slot, const Player& player, SheetIndex sheet) {
    Deferred deferred{slot};
    Time last_end{};
    Time last_turn{};
    for (const ClipEvent& event : harvest_.clip_events) {
        if (event.kind != EventKind::finished) {
            continue;
        }
        const Shown passed = library_.show(event.clip.index, stage_.players.headings[slot]);
        last_end = std::max(last_end, event.last);
        if (passed.entry.sheet != sheet) {
            deferred.changed_sheet = std::max(deferred.changed_sheet.value_or(Time{}), event.last);
        }
        if (passed.mirrored && event.last >= last_turn) {
            last_turn = event.last;
            deferred.mirrored = passed.mirrored;
        }
    }
    if (player.despawn_at_end && player.playhead.finished && !player.playhead.fresh) {
        deferred.ended = last_end;
    }
    harvest_.deferred.push_back(deferred);
}

} // namespace flipsheet
