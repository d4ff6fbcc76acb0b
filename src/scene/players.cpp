#include "scene/players.hpp"

namespace flipsheet {

TimeGroup& Players::group(int number) {
    groups.resize(std::max(groups.size(), static_cast<std::size_t>(number) + 1));
    return groups[static_cast<std::size_t>(number)];
}

void Players::reserve(std::size_t count) {
    make_room(groups[0].due, count);
    make_room(groups[0].cursors, count);
    make_room(groups[0].players, count);
}

void Players::clear() {
    for (TimeGroup& each : groups) {
        each.clock = {};
        each.due.clear();
        each.cursors.clear();
        each.players.clear();
    }
    traits.clear();
    headings.clear();
    queues.clear();
    machines.clear();
    places_.clear();
}

Seat Players::add(Slot slot, Player player, Time hold) {
    TimeGroup& home = group(traits[slot].group);
    player.anchor = after(home.now, hold);
    append(home.due, home.now);
    append(home.cursors, {0, slot});
    append(home.players, player);
    places_.edit(slot) = static_cast<std::uint32_t>(home.players.size());
    return {home, home.players.size() - 1};
}

void Players::remove(Slot slot) noexcept {
    const Seat gap = seat(slot);
    const auto fill_gap = [&gap](auto& column) {
        column[gap.place] = column.back();
        column.pop_back();
    };
    places_.edit(gap.group.cursors.back().slot) = places_[slot];
    places_.edit(slot) = 0;
    fill_gap(gap.group.due);
    fill_gap(gap.group.cursors);
    fill_gap(gap.group.players);
}

void Players::end_queue_and_machine(Slot slot) noexcept {
    queues.set(slot, {});
    machines.set(slot, {});
}

std::uint32_t Players::schedule(Seat seat, const ClipEntry& shown) const noexcept {
    const Player& player = seat.player();
    const Timeline& timeline = Timeline::of(*shown.clip);
    const auto [step, cycles] = timeline.locate(player.playhead);
    const Traits own = traits[seat.slot()];

    Time wait{};
    std::uint32_t next = 0;
    if (runs_plainly(player.playhead) && !own.attached && !own.owner) {
        const std::uint32_t run =
            own.report_loops || player.playhead.released ? shown.runs.guarded : shown.runs.looping;
        wait = Time{timeline.steps[step].end + cycles * timeline.cycle} - player.playhead.position;
        next = library_->steps().steps()[run + step].next;
    } else {
        wait = time_to_change(*shown.clip, player.playhead);
    }
    // Nothing is ever due further ahead than the longest step, which keeps differences of ticks from overflowing.
    if (const Time room = max_time - between(seat.group.now, player.anchor); wait > room) {
        wait = room;
        next = 0;
    }
    seat.group.due[seat.place] = after(player.anchor, wait);
    seat.group.cursors[seat.place].step = next;
    return static_cast<std::uint32_t>(timeline.steps[step].frame);
}

} // namespace flipsheet
