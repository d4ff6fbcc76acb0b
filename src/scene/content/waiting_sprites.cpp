#include "scene/content/waiting_sprites.hpp"
#include "scene/playback/machine_controls.hpp"

namespace flipsheet {

WaitingSprites::Activity WaitingSprites::activity_at(Location at) const noexcept {
    const SpriteStore& store = animation_.store();
    if (store.has(at, flag::animated)) {
        return {animation_.content.clips().id(store.cell(column::animation, at).clip), store.get(column::machine, at)};
    }
    return {.still_sheet = store.cell(column::sheet, at), .still_frame = store.cell(column::frame, at)};
}

bool WaitingSprites::is_whole(const Plan& plan) const noexcept {
    const ContentRegistry& content = animation_.content;
    return has_new_rules(plan) ||
           ((!plan.clip || content.clips().contains(plan.clip)) &&
            (!plan.machine || content.machines().contains(plan.machine)) &&
            std::ranges::all_of(plan.cues, [&](const Cue& cue) { return content.clips().contains(cue.clip); }));
}

bool WaitingSprites::has_new_rules(const Plan& plan) const noexcept {
    const auto& machines = animation_.content.machines();
    return plan.rules && machines.contains(plan.machine) &&
           &machines[plan.machine.index].machine.desc() != &plan.rules->desc();
}

std::vector<WaitingSprites::Plan> WaitingSprites::begin_change(std::span<const Slot> slots) {
    const SpriteStore& store = animation_.store();
    std::erase_if(records_, [&](const auto& entry) {
        const Location at = store.find(entry.first);
        return !at || activity_at(at) != entry.second.left;
    });
    std::vector<Plan> plans;
    for (const Slot slot : slots) {
        if (const Location at = store.location(slot); store.has(at, flag::animated)) {
            const Activity now = activity_at(at);
            Plan& plan = plans.emplace_back(Plan{.sprite = store.id(at),
                                                 .clip = now.clip,
                                                 .shown = animation_.resolve(at, now.clip.index).clip(),
                                                 .playback = animation_.read(at),
                                                 .cues = animation_.queue(at)});
            if (const MachineEntry* machine = animation_.machine(at)) {
                plan.machine = animation_.content.machines().id(now.machine);
                plan.rules = machine->machine;
                plan.state = animation_.machine_state(at, machine->machine);
                for (const TriggerTimer& timer : animation_.signals(at).timers) {
                    plan.state.triggers &= ~(1U << timer.trigger); // It would not outlive the wait.
                }
            }
        }
    }
    return plans;
}

void WaitingSprites::end_change(std::vector<Plan> plans) {
    for (Plan& plan : plans) {
        if (is_whole(plan)) {
            continue;
        }
        if (std::unique_ptr<Plan>& kept = records_[plan.sprite].plan; !kept) {
            kept = std::make_unique<Plan>(std::move(plan));
        } else if (kept->shown && kept->clip == plan.clip) { // It has played on since it lost the rest.
            kept->shown = plan.shown;
            kept->playback = plan.playback;
        }
    }
    std::erase_if(records_, [this](const auto& entry) { return try_resuming(entry.first, entry.second); });
    for (auto& [id, record] : records_) {
        record.left = activity_at(animation_.store().find(id));
    }
}

void WaitingSprites::defer(const Plan& plan) {
    const ContentRegistry& content = animation_.content;
    const Location at = animation_.store().find(plan.sprite);
    if (at && (content.clips().is_suspended(plan.clip) || content.machines().is_suspended(plan.machine))) {
        // A game may ask in every frame for what the sprite was doing already.
        Record& record = records_[plan.sprite];
        if (!record.plan || record.left != activity_at(at) ||
            (plan.clip ? record.plan->clip != plan.clip : record.plan->machine != plan.machine)) {
            record = {.plan = std::make_unique<Plan>(plan), .left = activity_at(at)};
        }
    }
}

bool WaitingSprites::try_resuming(SpriteId id, const Record& record) const {
    const Location at = find_playable(animation_.store(), id);
    if (!at) {
        return true;
    }
    if (record.plan) {
        const bool whole = is_whole(*record.plan);
        if (whole) {
            resume(*record.plan);
        }
        return whole;
    }
    const SheetIndex sheet = animation_.store().cell(column::sheet, at);
    const SheetEntry& entry = animation_.content.sheets()[sheet];
    const std::uint32_t frame = entry.keys.find(entry.sheet, record.frame);
    if (frame != no_frame) {
        animation_.state.sprites.show(at, sheet, frame);
    }
    return frame != no_frame;
}

void WaitingSprites::resume(const Plan& plan) const {
    SpriteStore& store = animation_.store();
    const PlaybackControls controls(animation_, store);
    if (!plan.shown || has_new_rules(plan)) {
        static_cast<void>(!plan.machine ? controls.play(plan.sprite, plan.clip, plan.how)
                                        : MachineControls(animation_, store).run(plan.sprite, plan.machine));
        return;
    }
    Location at = store.find(plan.sprite);
    Playback playback = plan.playback;
    if (activity_at(at).clip == plan.clip) {
        playback = animation_.read(at);
    } else {
        playback.playhead = rephase(*plan.shown, animation_.resolve(at, plan.clip.index).clip(), playback.playhead);
    }
    animation_.end_queue_and_machine(at);
    if (plan.machine) {
        const MachineEntry& entry = animation_.content.machines()[plan.machine.index];
        MachineState state = plan.state;
        if (const Heading heading = animation_.heading(at); playback.playhead.finished && !playback.playhead.fresh) {
            entry.machine.advance(animation_.content.lookup(heading), state, playback.playhead,
                                  Time{}); // It may leave at the end.
        }
        playback.clip = entry.clip_of(state).index;
        animation_.set_machine(at, plan.machine.index, state);
    }
    at = animation_.show(at, playback);
    if (animation_.machine(at) != nullptr) {
        animation_.review_release(at);
    }
    for (const Cue& cue : plan.cues) {
        controls.queue(plan.sprite, cue.clip, cue.speed);
    }
}

} // namespace flipsheet
