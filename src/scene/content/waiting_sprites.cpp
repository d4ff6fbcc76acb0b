#include "scene/content/waiting_sprites.hpp"
#include "scene/playback/starting.hpp"

namespace flipsheet {

WaitingSprites::Activity WaitingSprites::activity_at(Location at) const noexcept {
    const SpriteStore& store = animation_.store();
    if (store.has(at, flag::animated)) {
        return {animation_.content.clips().id(store.cell(column::animation, at).clip), store.get(column::machine, at)};
    }
    return {.still_sheet = store.cell(column::sheet, at), .still_frame = store.cell(column::frame, at)};
}

void WaitingSprites::defer(Location at, const Start& start) {
    const auto [record, is_new] = records_.try_emplace(animation_.store().id(at));
    // A game may ask in every frame for what the sprite was doing already.
    const Plan* plan = std::get_if<Plan>(&record->second.wanted);
    if (plan == nullptr || record->second.left != activity_at(at) ||
        (start.clip ? plan->clip != start.clip : plan->machine != start.machine)) {
        record->second = {start, activity_at(at)};
    }
}

void WaitingSprites::forget_the_deferred() {
    std::erase_if(records_, [](const auto& entry) { return std::holds_alternative<Start>(entry.second.wanted); });
}

void WaitingSprites::forget_the_redirected() {
    std::erase_if(records_, [this](const auto& entry) {
        const Location at = animation_.store().find(entry.first);
        return !at || shares_clock(animation_.store(), at) || activity_at(at) != entry.second.left;
    });
}

void WaitingSprites::wait_for(SpriteId id, Plan plan) {
    const ContentRegistry& content = animation_.content;
    const auto is_gone = [&content](const auto& user) { return !content.clips().holds(user.clip); };
    std::erase_if(plan.cues, is_gone);
    if (!content.machines().holds(plan.machine)) {
        plan.machine = {};
    }
    if (is_whole(content, plan) || (!plan.machine && is_gone(plan))) {
        return;
    }
    for (const TriggerTimer& timer : std::exchange(plan.timers, {})) {
        plan.state.triggers &= ~(1U << timer.trigger); // It would not outlive the wait.
    }
    plan.has_waited = true;
    const auto [record, is_new] = records_.try_emplace(id, Record{plan});
    if (Plan* older = std::get_if<Plan>(&record->second.wanted); older != nullptr && older->clip == plan.clip) {
        older->timing = plan.timing; // It has played on since it lost the rest.
        older->playhead = plan.playhead;
    }
}

void WaitingSprites::resume_what_has_returned() {
    for (auto record = records_.begin(); record != records_.end();) {
        const Location at = animation_.store().find(record->first);
        if (!at || std::visit([&](auto& wanted) { return resume(at, wanted); }, record->second.wanted)) {
            record = records_.erase(record);
        } else {
            record++->second.left = activity_at(at);
        }
    }
}

bool WaitingSprites::resume(Location at, const FrameKey& frame) const {
    const SheetIndex sheet = animation_.store().cell(column::sheet, at);
    const SheetEntry& entry = animation_.content.sheets()[sheet];
    const std::uint32_t number = entry.keys.find(entry.sheet, frame);
    if (number != no_frame) {
        animation_.state.sprites.show(at, sheet, number);
    }
    return number != no_frame;
}

bool WaitingSprites::resume(Location at, const Start& start) const {
    if (animation_.content.clips().contains(start.clip)) {
        start_clip(animation_, at, start.clip, start.how);
    } else if (animation_.content.machines().contains(start.machine)) {
        start_machine(animation_, at, start.machine);
    } else {
        return false;
    }
    return true;
}

bool WaitingSprites::resume(Location at, Plan& plan) const {
    if (!is_whole(animation_.content, plan)) {
        return false;
    }
    if (activity_at(at).clip == plan.clip) {
        plan.timing = animation_.resolve(at, plan.clip.index).clip();
        plan.playhead = animation_.read(at).playhead;
    }
    if (plan.playhead.finished && !plan.playhead.fresh && !plan.cues.empty()) {
        const Cue next = plan.cues.front();
        const Clip& clip = animation_.resolve(at, next.clip.index).clip();
        plan = {
            next.clip, clip, start(clip, next.speed), plan.despawn_at_end, {plan.cues.begin() + 1, plan.cues.end()}};
    }
    carry(animation_, at, plan);
    return true;
}

} // namespace flipsheet
