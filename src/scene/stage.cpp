#include "scene/stage.hpp"

namespace flipsheet {

Player& Stage::edit(Slot slot) {
    if (!players.has(slot)) {
        const Table& table = sprites.table();
        sprites.set_features(slot, feature::driven, feature::driven);
        const Seat seat = players.add(slot);
        return seat.player() = {
                   .anchor = seat.group.now, .still_frame = table.frames[slot], .still_sheet = table.tags[slot].sheet};
    }
    const Seat seat = players.seat(slot);
    Players::catch_up(seat.player(), players.shown(slot).clip(), seat.group.now);
    return seat.player();
}

void Stage::show(Slot slot, bool rejoin) {
    const Shown shown = players.shown(slot);
    const Seat seat = players.seat(slot);
    if ((seat.player().despawn_at_end || !players.queues[slot].empty()) && shown.clip().endless()) {
        seat.player().playhead.released = true;
    }
    if (!sprites.set_sheet(slot, shown.entry.sheet, players.schedule(seat, shown.entry), rejoin)) {
        make_still(slot);
    } else if (shown.mirrored) {
        sprites.set_features(slot, feature::flip_x, flip_features(*shown.mirrored, false));
    }
    propagate(slot);
}

void Stage::reschedule(Slot slot) {
    if (players.has(slot)) {
        edit(slot);
        show(slot);
    }
}

void Stage::review_release(const ContentRegistry& library, Slot slot) {
    Playhead& playhead = edit(slot).playhead;
    const ClipTimeline& timeline = ClipTimeline::of(players.shown(slot).clip());
    if (!playhead.finished && playhead.position.count() < timeline.lead + timeline.cycle) {
        // A machine is at rest, so starting a copy of its state tells only whether it waits for the end.
        auto [machine, state] = players.machines[slot];
        playhead.released =
            machine && library.machines()[machine.index].start(library.lookup(players.headings[slot]), state).released;
    }
}

void Stage::make_still(Slot slot) {
    if (players.has(slot)) {
        players.remove(slot);
        players.end_queue_and_machine(slot);
        sprites.set_features(slot, feature::driven, 0);
    }
}

void Stage::detach(Slot slot) {
    if (players.traits[slot].attached) {
        attachments.unlink(players, slot);
        sprites.set_leader(slot, {});
        sprites.set_features(slot, feature::stranded, 0);
    }
}

void Stage::despawn(Slot slot) {
    sprites.table().fetch(slot);
    prefetch(&users[slot]);
    const std::span<const Slot> tree = players.traits[slot].owner ? attachments.tree(slot) : std::span(&slot, 1);
    std::for_each(tree.rbegin(), tree.rend(), [this](Slot member) {
        detach(member);
        make_still(member);
        players.traits.set(member, {});
        players.headings.set(member, {});
        users.set(member, 0);
        sprites.remove(member);
    });
}

} // namespace flipsheet
