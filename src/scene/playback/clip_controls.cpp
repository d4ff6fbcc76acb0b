#include "scene/playback/starting.hpp"
#include "scene/playback/state_reports.hpp"
#include "scene/scene_core.hpp"

namespace flipsheet {
namespace {

constexpr Speed invalid_speed = Speed::from_raw(Speed::limit + 1);

/// Whether a live sprite can be given a clip at that speed. If not, the host is told why.
bool can_play(SceneCore& core, std::string_view call, Location at, ClipId clip, Speed speed) {
    if (!core.check(call, clip) || !core.check(call, speed) || !core.check_own_clock(call, at)) {
        return false;
    }
    if (const MachineEntry* entry = core.diagnostics ? core.animation.machine(at) : nullptr) {
        core.diagnostics.tell(call, "it ends the machine '", entry->machine.desc().name, "'; to keep that, reach '",
                              core.content.clips()[clip.index].name,
                              "' by a trigger, and to end it quietly, call stop first");
    }
    return true;
}

/// Calls `change(clip, playhead, arguments...)` for an animated sprite, and shows the result.
void change_playhead(SceneCore& core, SpriteId id, auto change, auto... arguments) {
    if (const Location at = core.animation.find_animated(id)) {
        Playback playback = core.animation.read(at);
        change(core.animation.resolve(at, playback.clip).clip(), playback.playhead, arguments...);
        core.animation.show(at, playback);
    }
}

} // namespace

bool Scene::play(SpriteId id, ClipId clip, const Play& how) {
    SceneCore& own = core();
    const Location at = own.store().find(id);
    if (!at || (clip && clip_of(id) == clip)) {
        return bool{at};
    }
    if (own.content.clips().is_suspended(clip)) {
        own.waiting.defer(at, {.clip = clip, .how = how});
    }
    return own.check_time("play", how.fade) && can_play(own, "play", at, clip, how.speed) &&
           own.check_room("play", start_clip(own.animation, at, clip, how));
}

bool Scene::play(SpriteId id, Name clip, const Play& how) {
    SceneCore& own = core();
    const Location at = own.store().find(id);
    if (!at) {
        return false;
    }
    const SheetIndex sheet = own.store().cell(column::sheet, at);
    const ClipId found = own.content.find_slot(sheet, own.content.names().text(clip));
    if (!found) {
        own.name_checks.unknown_clip("play", sheet, clip);
    }
    return found && play(id, found, how);
}

bool Scene::queue(SpriteId id, ClipId clip, Speed speed) {
    SceneCore& own = core();
    const AnimationSystem& animation = own.animation;
    const Location at = own.store().find(id);
    if (!at || !can_play(own, "queue", at, clip, speed) ||
        !own.check_room("queue", animation.can_show(at, clip.index))) {
        return false;
    }
    if (const std::optional<Playhead> now = playhead(id); !now || (now->finished && !now->fresh)) {
        return start_clip(animation, at, clip, {.speed = speed});
    }
    const Playback playback = animation.read(at);
    animation.end_machine(at);
    animation.push_cue(at, {clip, speed, playback.despawn_at_end});
    animation.show(at, playback);
    return true;
}

void Scene::restart(SpriteId id) {
    change_playhead(core(), id, [&](const Clip& clip, Playhead& playhead) {
        const bool machine_waits =
            core().animation.machine(core().store().find(id)) != nullptr && playhead.released && clip.endless();
        playhead = first_playhead(core().state, 0, clip, {.speed = playhead.speed, .paused = playhead.paused});
        playhead.released = machine_waits;
    });
}

void Scene::stop(SpriteId id, Stop show) {
    if (const Location at = core().animation.find_animated(id)) {
        const AnimationState own = core().store().cell(column::animation, at);
        const bool restores = show == Stop::restore;
        FramePlace place{static_cast<int>(restores ? own.still_frame : core().store().cell(column::frame, at))};
        if (!restores && core().store().has(at, flag::fluid)) {
            place = place_at(core().animation.resolve(at, own.clip).clip(), core().animation.read(at).playhead);
        }
        core().animation.make_still(at);
        core().store().set(column::still_share, at, place.share);
        core().sprites().show(at, restores ? own.still_sheet : core().store().cell(column::sheet, at),
                              static_cast<std::uint32_t>(place.frame));
    }
}

void Scene::set_frame(SpriteId id, int frame) {
    SceneCore& own = core();
    if (const Location at = own.store().find(id);
        at && own.check_frame("set_frame", *own.store().art(at).sheet, frame)) {
        own.animation.make_still(at);
        own.store().set(column::still_share, at, 0);
        own.sprites().show(at, own.store().cell(column::sheet, at), static_cast<std::uint32_t>(frame));
    }
}

void Scene::set_speed(SpriteId id, Speed speed) {
    if (const Location at = core().animation.find_animated(id); core().check("set_speed", speed) && at) {
        if (Playback playback = core().animation.read(at); std::exchange(playback.playhead.speed, speed) != speed) {
            core().animation.show(at, playback);
        }
    }
}

void Scene::set_paused(SpriteId id, bool paused) {
    change_playhead(core(), id, [paused](const Clip&, Playhead& playhead) { playhead.paused = paused; });
}

/// An effect has no need to end its cycle, since its tail can begin at any moment.
void Scene::release(SpriteId id) {
    std::optional<Time> effect_time;
    change_playhead(core(), id, [&](const Clip& clip, Playhead& playhead) {
        flipsheet::release(clip, playhead);
        const ClipTimeline& timeline = ClipTimeline::of(clip);
        const FramePlace place = place_at(clip, playhead);
        const EffectFrame* const frame = core().store().art(core().store().find(id)).sheet->effect_frame(place.frame);
        if (const Time tail{timeline.lead + timeline.cycle};
            frame != nullptr && clip.endless() && playhead.position < tail && playhead.speed.raw() >= 0) {
            effect_time = frame->at(place.share);
            flipsheet::seek(clip, playhead, tail);
        }
    });
    if (effect_time) {
        core().store().set(column::released_at, core().store().find(id), effect_time->count());
    }
}

void Scene::seek(SpriteId id, AnyTime time) {
    core().check_time("seek", time);
    change_playhead(core(), id, flipsheet::seek, time);
}
void Scene::seek_index(SpriteId id, int index) {
    change_playhead(core(), id, [&](const Clip& clip, Playhead& playhead) {
        const std::size_t count = clip.desc().frames.size();
        core().expect(index >= 0 && static_cast<std::size_t>(index) < count, "seek_index", "no place ", index,
                      " in clip '", clip.name(), "'; it has ", count, ", numbered from 0");
        flipsheet::seek_index(clip, playhead, index);
    });
}
void Scene::step_frames(SpriteId id, int count) { change_playhead(core(), id, flipsheet::step_frames, count); }

void Scene::set_report_loops(SpriteId id, bool report) {
    if (const Location at = core().store().find(id)) {
        core().store().set(column::report_loops, at, report);
    }
}

void Scene::set_report_states(SpriteId id, bool report) {
    if (const Location at = core().store().find(id)) {
        flipsheet::set_report_states(core().animation, at, report);
    }
}

ClipId Scene::clip_of(SpriteId id) const noexcept {
    const Location at = core().animation.find_animated(id);
    return at ? core().content.clips().id(core().store().cell(column::animation, at).clip) : ClipId{};
}

std::optional<Playhead> Scene::playhead(SpriteId id) const noexcept {
    const Location at = core().animation.find_animated(id);
    return at ? std::optional(core().animation.read(at).playhead) : std::nullopt;
}

bool Scene::finished(SpriteId id) const noexcept { return playhead(id).value_or(Playhead{}).finished; }

double Scene::progress(SpriteId id) const noexcept {
    const Location at = core().animation.find_animated(id);
    return at ? flipsheet::progress(core().animation.resolve(at, clip_of(id).index).clip(), *playhead(id)) : 0;
}

bool Scene::in_window(SpriteId id, Name window) const noexcept {
    SceneCore& own = core();
    if (const Location at = own.animation.find_animated(id)) {
        const ResolvedClip shown = own.animation.resolve(at, own.store().cell(column::animation, at).clip);
        if (!shown.entry.windows.empty() &&
            flipsheet::in_window(shown.clip(), own.animation.read(at).playhead, own.content.names().text(window))) {
            return true;
        }
    }
    own.name_checks.check("in_window", id, NameChecks::window, window);
    return false;
}

Speed Scene::speed_for_fps(ClipId clip, double fps) const noexcept {
    return contains(clip) ? flipsheet::speed_for_fps(this->clip(clip), fps) : invalid_speed;
}
Speed Scene::speed_for_length(ClipId clip, AnyTime time) const noexcept {
    return contains(clip) ? flipsheet::speed_for_length(this->clip(clip), time) : invalid_speed;
}
Time Scene::random_phase(ClipId clip, std::uint64_t seed) const noexcept {
    return contains(clip) ? flipsheet::random_phase(this->clip(clip), seed) : Time{};
}

} // namespace flipsheet
