#include "scene/content/plan.hpp"

namespace flipsheet {
namespace {

/// The size of the list if the name is not in it.
std::size_t place_in(const std::vector<std::string>& names, const std::string& name) {
    return static_cast<std::size_t>(std::ranges::find(names, name) - names.begin());
}

/// Puts a plan into the terms of another version of its machine, by name. A state that has gone becomes the first.
void translate(Plan& plan, const MachineEntry& machine) {
    const std::shared_ptr<const MachineNames> from = std::exchange(plan.names, machine.names);
    const MachineNames& to = *machine.names;
    const MachineState old = plan.state;
    const auto old_state = static_cast<std::size_t>(old.state);
    const std::size_t state = place_in(to.states, from->states[old_state]);
    plan.state = {static_cast<int>(state % to.states.size())};
    if (state == to.states.size() || (!from->speeds.empty() && from->speeds[old_state] != to.speeds[state])) {
        plan.playhead.speed = to.speeds[state % to.states.size()];
    }
    for (std::size_t i = 0; i < to.parameters.size(); ++i) {
        const std::size_t place = place_in(from->parameters, to.parameters[i]);
        plan.state.parameters[i] = place < from->parameters.size() ? old.parameters[place] : 0;
    }
    const std::vector<TriggerTimer> timers = std::exchange(plan.timers, {});
    for (std::uint32_t i = 0; i < to.triggers.size(); ++i) {
        const std::size_t place = place_in(from->triggers, to.triggers[i]);
        plan.state.triggers |= place < from->triggers.size() ? (old.triggers >> place & 1U) << i : 0;
        if (const auto timer = std::ranges::find(timers, place, &TriggerTimer::trigger); timer != timers.end()) {
            plan.timers.push_back({i, timer->left});
        }
    }
    plan.has_waited = true; // The new rules have had no say yet.
}

/// Gives the sprite the plan's machine, and the playback the clip of its state.
void run_machine(const AnimationSystem& animation, Location at, const Plan& plan, Playback& playback) {
    const MachineEntry& entry = animation.content.machines()[plan.machine.index];
    MachineState state = plan.state;
    if (plan.has_waited && playback.playhead.finished && !playback.playhead.fresh) { // It may leave at the end.
        const Heading heading = animation.heading(at);
        entry.machine.advance(animation.content.lookup(heading), state, playback.playhead, Time{});
        playback.clip = entry.clip_of(state).index;
    }
    animation.set_machine(at, plan.machine.index, state);
    if (!plan.timers.empty() || !animation.signals(at).timers.empty()) {
        animation.change_signals(at, [&](Signals& own) {
            own.timers = plan.timers;
            own.keep_timers(state.triggers);
        });
    }
}

} // namespace

Plan plan_of(const AnimationSystem& animation, Location at) {
    const Playback playback = animation.read(at);
    Plan plan{animation.content.clips().id(playback.clip), animation.resolve(at, playback.clip).clip(),
              playback.playhead, playback.despawn_at_end, animation.queue(at)};
    if (const MachineEntry* entry = animation.machine(at)) {
        plan.machine = animation.content.machines().id(animation.store().cell(column::machine, at));
        plan.names = entry->names;
        plan.state = animation.machine_state(at, entry->machine);
        plan.timers = animation.signals(at).timers;
    }
    return plan;
}

bool is_whole(const ContentRegistry& content, const Plan& plan) noexcept {
    const auto has_clip = [&content](const auto& user) { return content.clips().contains(user.clip); };
    return plan.machine ? content.machines().contains(plan.machine)
                        : has_clip(plan) && std::ranges::all_of(plan.cues, has_clip);
}

void carry(const AnimationSystem& animation, Location at, const Plan& plan) {
    const ContentRegistry& content = animation.content;
    const MachineEntry* machine =
        content.machines().contains(plan.machine) ? &content.machines()[plan.machine.index] : nullptr;
    if (machine != nullptr && machine->names != plan.names) {
        Plan translated = plan;
        translate(translated, *machine);
        return carry(animation, at, translated);
    }
    const ClipId clip = machine != nullptr ? machine->clip_of(plan.state) : plan.clip;
    if (!content.clips().contains(clip)) {
        return animation.make_still(at);
    }
    const Clip& shown = animation.resolve(at, clip.index).clip();
    const bool is_retimed = &shown.desc() != &plan.timing->desc();
    Playback playback{is_retimed ? rephase(*plan.timing, shown, plan.playhead) : plan.playhead, clip.index,
                      plan.despawn_at_end};

    machine != nullptr ? run_machine(animation, at, plan, playback) : animation.end_machine(at);
    animation.change_queue(at, [](std::vector<Cue>& cues) { cues.clear(); });
    for (const Cue& cue : plan.cues) {
        if (content.clips().contains(cue.clip)) {
            animation.push_cue(at, cue);
        }
    }
    const bool has_lost_any = (plan.names && machine == nullptr) || animation.queue(at).size() != plan.cues.size();
    const bool goes_on = machine != nullptr || !plan.cues.empty();
    animation.forget_facing(at);
    at = animation.show(at, playback);
    if ((has_lost_any || (goes_on && (is_retimed || plan.has_waited))) && animation.store().has(at, flag::animated)) {
        animation.review_release(at);
    }
}

} // namespace flipsheet
