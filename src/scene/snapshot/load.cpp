#include "scene/snapshot/load.hpp"

namespace flipsheet {

void Loader::load(const Container& snapshot, const IdRemap& remap, const AnimationSystem& target,
                  const SceneState& current) {
    snapshot_ = &snapshot;
    remap_ = &remap;
    animation_ = &target;
    SceneState& state = target.state;
    state.sprites.restart_after(current.sprites);
    state.clocks.assign(1, Clock{});
    state.shared_times.clear();
    state.queues.clear();
    state.signals.clear();
    state.to_report.clear();
    state.tweens.clear();
    state.last_tween = 0;
    state.users.drop();
    to_show_.clear();
    rephased_.clear();
    to_review_.clear();

    read_handles();
    read_layers();
    read_order();
    read_looks();
    read_attachments();
    read_parts();
    read_time_groups();
    read_tweens();
    read_playbacks();
    read_holds_and_queues();
    read_machines();
    read_time_scales();
    read_signals();

    // Only now may rows move.
    for (const Slot slot : rephased_) {
        if (const Location at = store().location(slot); target.machine(at) != nullptr || !target.queue(at).empty()) {
            to_review_.push_back(slot);
        }
    }
    for (const Slot slot : to_show_) {
        target.refresh(store().location(slot));
    }
    for (const Slot slot : to_review_) {
        if (const Location at = store().location(slot); store().has(at, flag::animated)) {
            target.review_release(at);
        }
    }
    release_if_oversized(members_, store().size());
}

Location Loader::find(const Reader& in, Slot slot) const {
    static_cast<void>(place_of(in, slot));
    return store().handles()[slot].alive() ? store().location(slot) : Location{};
}

} // namespace flipsheet
