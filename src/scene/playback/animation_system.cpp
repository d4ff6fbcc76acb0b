#include "scene/playback/animation_system.hpp"
#include "scene/playback/sprite_time.hpp"

namespace flipsheet {
namespace {

constexpr std::uint16_t flag_bit(bool condition, AnimationState::Flag bit) noexcept { return condition ? bit : 0; }

bool is_off_markers(const ClipTimeline& timeline, std::size_t step, std::int64_t in_cycle, bool backward) noexcept {
    return timeline.marks.empty() || (!backward && in_cycle != timeline.start_of(step));
}

std::uint64_t magnitude_of(Speed speed) noexcept { return static_cast<std::uint64_t>(std::abs(speed.raw())); }

Flags facing_flags(const ResolvedClip& shown) noexcept {
    return flag_if(shown.mirrored.has_value(), flag::flip_x_locked) | flip_flags(shown.mirrored == true, false);
}

} // namespace

std::uint16_t flags_of(const Playback& playback) noexcept {
    const Playhead& playhead = playback.playhead;
    return flag_bit(playhead.paused, AnimationState::paused) | flag_bit(playhead.finished, AnimationState::finished) |
           flag_bit(playhead.released, AnimationState::released) | flag_bit(playhead.fresh, AnimationState::fresh) |
           flag_bit(playback.despawn_at_end, AnimationState::despawn_at_end);
}

Playback AnimationSystem::read(Location at) const noexcept {
    const Chunk& chunk = store().chunk(at.chunk());
    const std::size_t row = at.row();
    FLIPSHEET_ASSERT((chunk.flags(row) & flag::animated) != 0);
    const AnimationState& own = chunk.cell(column::animation, row);
    const auto has = [&own](AnimationState::Flag bit) { return (own.flags & bit) != 0; };
    const bool backward = has(AnimationState::backward);
    const auto rate = static_cast<std::int64_t>(chunk.get(column::rate, row));
    Time position{own.base};
    std::uint32_t fraction = 0;
    bool fresh = has(AnimationState::fresh);
    if (const std::int32_t left = chunk.cell(column::countdown, row); countdown::runs(left)) {
        position += Time{content.steps().edge(chunk.cell(column::cursor, row)) + (backward ? left - 1 : -left)};
        fraction = chunk.get(column::fraction, row) ^ (backward ? ~0U : 0U);
        fresh &= own.fresh_at == state.updates[chunk.get(column::time_group, row)];
    } else {
        fraction = own.fraction;
    }
    return {{position, Speed::from_raw(backward ? -rate : rate), fraction, has(AnimationState::paused),
             has(AnimationState::finished), has(AnimationState::released), fresh},
            own.clip,
            has(AnimationState::despawn_at_end)};
}

std::uint32_t AnimationSystem::schedule(Location at, const Playback& playback, const ClipEntry& shown) const {
    // Most sprites loop at their clip's own speed, in a chunk that has none of these. For them it comes to very little.
    constexpr auto special =
        ColumnSet::of(column::rate, column::time_group, column::hold, column::fades, column::signals, column::machine);
    const Playhead& playhead = playback.playhead;
    const ClipTimeline& timeline = ClipTimeline::of(*shown.clip);
    const Chunk& chunk = store().chunk(at.chunk());
    const std::int64_t position = playhead.position.count();
    if (playhead.speed != Speed{} || playhead.fraction != 0 || playhead.paused || playhead.finished ||
        playhead.released || playback.despawn_at_end || timeline.cycles != forever || position < 0 ||
        position >= timeline.length(forever) || chunk.present.meets(special)) {
        return schedule_in_full(at, playback, shown);
    }
    const std::size_t step = timeline.step_at(position);
    const std::int64_t left = timeline.steps[step].end - position;
    if (left > StepTable::max_duration || (playhead.fresh && !is_off_markers(timeline, step, position, false))) {
        return schedule_in_full(at, playback, shown);
    }
    AnimationState& own = chunk.cell(column::animation, at.row());
    own.base = 0;
    own.fresh_at = state.updates[0];
    own.clip = playback.clip;
    own.flags = flag_bit(playhead.fresh, AnimationState::fresh);
    chunk.cell(column::countdown, at.row()) = static_cast<std::int32_t>(left);
    chunk.cell(column::cursor, at.row()) =
        content.steps().first_step(timeline, shown.runs, false, true) + static_cast<std::uint32_t>(step);
    return static_cast<std::uint32_t>(timeline.steps[step].frame);
}

std::uint32_t AnimationSystem::schedule_in_full(Location at, const Playback& playback, const ClipEntry& shown) const {
    const Playhead& playhead = playback.playhead;
    const ClipTimeline& timeline = ClipTimeline::of(*shown.clip);
    const ClipTimeline::Place place = timeline.locate(playhead);
    const std::size_t step = place.step;
    const bool backward = playhead.speed.raw() < 0;
    const std::uint64_t rate = magnitude_of(playhead.speed);
    const std::int64_t position = playhead.position.count();
    const std::int64_t in_cycle = position - place.cycles * timeline.cycle;
    const bool is_watched = !shown.windows.empty() && watches_windows(at);
    // A fresh playhead differs from any other only in that it reports the markers and windows that it stands on.
    const bool is_quiet =
        !playhead.fresh || (is_off_markers(timeline, step, in_cycle, backward) && !watches_windows(at));

    std::int32_t left = countdown::due;
    std::uint32_t cursor = 0;
    const bool held = has_timers(at);
    if (!held && is_stopped(playhead)) {
        left = countdown::stopped;
    } else if (!held && !playhead.finished && in_cycle < timeline.steps[step].end && is_quiet) {
        const std::int64_t distance =
            backward ? in_cycle - timeline.start_of(step) + 1 : timeline.steps[step].end - in_cycle;
        const bool endless = timeline.cycles_for(playhead) == forever;
        const bool stops_short = place.cycles == 0 && StepTable::ends_backwards(timeline, step, backward, endless);
        left = static_cast<std::int32_t>(
            std::min<std::int64_t>(distance - std::int64_t{stops_short}, StepTable::max_duration));
        if (left == distance && !is_watched) {
            cursor =
                content.steps().first_step(timeline, shown.runs, backward, endless) + static_cast<std::uint32_t>(step);
        }
    }

    SpriteStore& rows = store();
    const Chunk& chunk = rows.chunk(at.chunk());
    AnimationState& own = chunk.cell(column::animation, at.row());
    own.base = position;
    own.fraction = playhead.fraction;
    own.clip = playback.clip;
    own.flags = flags_of(playback) | flag_bit(backward, AnimationState::backward);
    chunk.cell(column::countdown, at.row()) = left;
    chunk.cell(column::cursor, at.row()) = cursor;
    rows.set(column::rate, at, rate);
    if (countdown::runs(left)) {
        own.base -= content.steps().edge(cursor) + (backward ? left - 1 : -left);
        own.fresh_at = state.updates[chunk.get(column::time_group, at.row())];
        const std::uint32_t covered = backward ? ~playhead.fraction : playhead.fraction;
        if (rate != Speed::one || covered != chunk.get(column::fraction, at.row())) {
            rows.edit(column::rate, at);
            rows.edit(column::fraction, at) = covered;
        }
    }
    return static_cast<std::uint32_t>(timeline.steps[step].frame);
}

/// As `schedule`, but a clip that a queue or a despawn waits for leaves its loop.
inline std::uint32_t AnimationSystem::schedule_with_plans(Location at, const Playback& playback,
                                                          const ResolvedClip& shown) const {
    if ((playback.despawn_at_end || store().get(column::queue, at) != 0) && shown.clip().endless()) [[unlikely]] {
        Playback released = playback;
        released.playhead.released = true;
        return schedule(at, released, shown.entry);
    }
    return schedule(at, playback, shown.entry);
}

bool AnimationSystem::can_show(Location at, std::uint32_t clip) const noexcept {
    return store().has_room(store().bucket_of(at).layer, resolve(at, clip).entry.sheet);
}

Location AnimationSystem::show(Location at, const Playback& playback, bool rejoin) const {
    SpriteStore& rows = store();
    const ResolvedClip shown = resolve(at, playback.clip);
    const bool was_still = !rows.has(at, flag::animated);
    if (was_still) {
        rows.edit(column::countdown, at);
        rows.edit(column::cursor, at);
        AnimationState& own = rows.edit(column::animation, at) = {};
        own.still_frame = rows.cell(column::frame, at);
        own.still_sheet = rows.cell(column::sheet, at);
    }
    if (was_still || rows.cell(column::animation, at).clip != playback.clip) {
        state.users.add(UserIndex::clip, playback.clip, rows.slot(at));
        forget_facing(at);
    }
    if (shown.entry.sheet != rows.cell(column::sheet, at)) {
        state.users.add(UserIndex::sheet, shown.entry.sheet, rows.slot(at));
    }
    if (const ClipTimeline& timeline = ClipTimeline::of(shown.clip());
        playback.playhead.position.count() < timeline.lead + timeline.cycle) {
        rows.set(column::released_at, at, column::released_at.initial);
    }
    rows.set_flags(at, flag::animated, flag::animated);
    note_change(at);
    const Location now_at = state.sprites.show(at, shown.entry.sheet, schedule_with_plans(at, playback, shown), rejoin);
    if (!now_at) {
        make_still(at);
        return at;
    }
    rows.set_flags(now_at, flag::flip_x_locked, facing_flags(shown));
    if (shown.mirrored && !inherits(rows, now_at, Inherit::flip)) {
        state.sprites.set_flags(now_at, flag::flip_x, facing_flags(shown));
    }
    return now_at;
}

void AnimationSystem::show_first(Location at, const Playback& playback, const ResolvedClip& shown) const {
    SpriteStore& rows = store();
    const Chunk& chunk = rows.chunk(at.chunk());
    rows.edit(column::countdown, at);
    rows.edit(column::cursor, at);
    AnimationState& own = rows.edit(column::animation, at);
    own.still_frame = chunk.cell(column::frame, at.row()) = schedule_with_plans(at, playback, shown);
    own.still_sheet = shown.entry.sheet;
    Flags& flags = chunk.flags(at.row());
    flags = (flags & ~flag_if(shown.mirrored.has_value(), flag::flip_x)) | flag::animated | facing_flags(shown);
    rows.note_flags(at.chunk(), flags);
    state.users.add(UserIndex::clip, playback.clip, chunk.cell(column::id, at.row()).index);
}

void AnimationSystem::refresh(Location at) const {
    if (store().has(at, flag::animated)) {
        show(at, read(at));
    }
}

void AnimationSystem::make_still(Location at) const {
    SpriteStore& rows = store();
    if (!rows.has(at, flag::animated)) {
        return;
    }
    end_queue_and_machine(at);
    end_fades(at);
    rows.cell(column::countdown, at) = countdown::stopped;
    note_change(at);
    forget_facing(at);
    rows.set_flags(at, flag::animated | flag::flip_x_locked, 0);
    forget_time_if_idle(rows, at);
}

void AnimationSystem::forget_facing(Location at) const noexcept {
    if (HeadingState* headings = store().chunk(at.chunk()).values(column::heading)) {
        headings[at.row()].is_current = false;
    }
}

void AnimationSystem::make_due(Location at) const {
    if (store().has(at, flag::animated) && store().cell(column::countdown, at) != countdown::stopped) {
        const Playhead playhead = read(at).playhead;
        AnimationState& own = store().cell(column::animation, at);
        own.base = playhead.position.count();
        own.fraction = playhead.fraction;
        own.flags &= playhead.fresh ? ~0 : ~AnimationState::fresh;
        store().cell(column::countdown, at) = countdown::due;
        store().cell(column::cursor, at) = 0;
    }
}

void AnimationSystem::note_change(Location at, bool entered) const {
    if (const std::uint32_t number = store().get(column::signals, at); number != 0 && state.signals[number].reports) {
        Signals& own = state.signals[number];
        own.entered |= entered;
        if (!std::exchange(own.listed, true)) {
            state.to_report.push_back(store().id(at));
        }
    }
}

void AnimationSystem::push_cue(Location at, const Cue& cue) const {
    state.queues.ensure(store().edit(column::queue, at)).push_back(cue);
    state.users.add(UserIndex::clip, cue.clip.index, store().slot(at));
}

void AnimationSystem::set_fades(Location at, const Fades& fades) const {
    fades.empty() ? end_fades(at) : static_cast<void>(state.fades.ensure(store().edit(column::fades, at)) = fades);
}

void AnimationSystem::end_fades(Location at) const {
    if (store().get(column::fades, at) != 0) {
        state.fades.remove(store().cell(column::fades, at));
    }
}

MachineState AnimationSystem::machine_state(Location at, const StateMachine& rules) const noexcept {
    const MachinePlace place = store().get(column::machine_place, at);
    MachineState result{place.state, place.triggers};
    for (std::size_t i = 0; i < rules.parameters().size(); ++i) {
        result.parameters[i] = store().get(column::parameters[i], at);
    }
    return result;
}

void AnimationSystem::set_machine(Location at, std::uint32_t index, const MachineState& machine_state) const {
    if (std::exchange(store().edit(column::machine, at), index) != index) {
        state.users.add(UserIndex::machine, index, store().slot(at));
    }
    store().edit(column::machine_place, at) = {machine_state.state, machine_state.triggers};
    for (std::size_t i = 0; i < content.machines()[index].parameters.size(); ++i) {
        store().edit(column::parameters[i], at) = machine_state.parameters[i];
    }
}

void AnimationSystem::end_machine(Location at) const {
    store().set(column::machine, at, no_machine);
    if (store().get(column::signals, at) != 0) {
        change_signals(at, [](Signals& own) {
            own.timers.clear();
            own.entered = false;
        });
    }
}

void AnimationSystem::end_queue_and_machine(Location at) const {
    change_queue(at, [](std::vector<Cue>& cues) { cues.clear(); });
    end_machine(at);
}

void AnimationSystem::review_release(Location at) const {
    Playback playback = read(at);
    Playhead& playhead = playback.playhead;
    const ClipTimeline& timeline = ClipTimeline::of(resolve(at, playback.clip).clip());
    if (!playhead.finished && playhead.position.count() < timeline.lead + timeline.cycle) {
        playhead.released = false;
        if (const MachineEntry* entry = machine(at)) {
            // A machine is at rest, so starting a copy of its state tells only whether it waits for the end.
            MachineState copy = machine_state(at, entry->machine);
            const Heading turned = heading(at);
            playhead.released = entry->machine.start(content.lookup(turned), copy).released;
        }
    }
    show(at, playback);
}

} // namespace flipsheet
