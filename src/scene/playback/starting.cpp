#include "scene/playback/starting.hpp"

namespace flipsheet {

Playhead first_playhead(SceneState& state, int group, const Clip& clip, const Play& how) {
    Playhead playhead = start(clip, how.speed, how.offset);
    if (how.in_step && clip.endless() && !how.despawn_at_end) {
        if (const Time time = state.use_shared_clock(group); time > Time::zero()) {
            advance(clip, playhead, time);
        }
    }
    playhead.paused = how.paused;
    return playhead;
}

bool start_clip(const AnimationSystem& animation, Location at, ClipId clip, const Play& how) {
    if (!animation.can_show(at, clip.index)) {
        return false;
    }
    const Clip& next = animation.resolve(at, clip.index).clip();
    Playhead playhead = first_playhead(animation.state, animation.store().get(column::time_group, at), next, how);
    if (how.keep_phase && animation.store().has(at, flag::animated)) {
        if (Playback before = animation.read(at); !before.playhead.finished) {
            before.playhead.released = false;
            playhead = rephase(animation.resolve(at, before.clip).clip(), next, before.playhead);
            playhead.speed = how.speed;
            playhead.paused = how.paused;
        }
    }
    if (how.fade > Time::zero() && animation.store().has(at, flag::fluid)) {
        const bool is_still = !animation.store().has(at, flag::animated);
        const Playback before = is_still ? Playback{} : animation.read(at);
        Fades fades = animation.fades(at);
        fades.begin(is_still ? ClipId{} : animation.content.clips().id(before.clip), before.playhead, how.fade);
        animation.set_fades(at, fades);
    } else {
        animation.end_fades(at);
    }
    animation.end_queue_and_machine(at);
    animation.show(at, {playhead, clip.index, how.despawn_at_end});
    return true;
}

bool start_machine(const AnimationSystem& animation, Location at, MachineId machine) {
    const MachineEntry& entry = animation.content.machines()[machine.index];
    const Heading heading = animation.heading(at);
    MachineState state;
    const Playback playback{entry.machine.start(animation.content.lookup(heading), state), entry.clip_of(state).index};
    if (!animation.can_show(at, playback.clip)) {
        return false;
    }
    animation.end_queue_and_machine(at);
    animation.end_fades(at);
    animation.set_machine(at, machine.index, state);
    animation.note_change(at, true);
    animation.show(at, playback);
    return true;
}

} // namespace flipsheet
