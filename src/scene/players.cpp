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
        each.gaps.clear();
    }
    traits.clear();
    headings.clear();
    queues.clear();
    machines.clear();
    places_.clear();
}

void Players::remove(Slot slot) {
    TimeGroup& home = groups[traits[slot].group];
    append(home.gaps, places_[slot] - 1);
    places_.edit(slot) |= left;
    if (home.gaps.size() > home.players.size()) {
        close_gaps();
    }
}

void Players::close_gaps() noexcept {
    for (std::size_t number = 0; number < groups.size(); ++number) {
        TimeGroup& home = groups[number];
        const auto is_gap = [&](std::size_t place) {
            const Slot slot = home.cursors[place].slot;
            return places_[slot] != place + 1 || traits[slot].group != number;
        };
        for (const std::size_t place : home.gaps) {
            // The last one fills it, unless that is a gap too.
            while (place < home.players.size() && is_gap(place)) {
                if (!is_gap(home.players.size() - 1)) {
                    places_.edit(home.cursors.back().slot) = static_cast<std::uint32_t>(place + 1);
                    home.due[place] = home.due.back();
                    home.cursors[place] = home.cursors.back();
                    home.players[place] = home.players.back();
                }
                home.due.pop_back();
                home.cursors.pop_back();
                home.players.pop_back();
            }
        }
        home.gaps.clear();
    }
}

void Players::end_queue_and_machine(Slot slot) noexcept {
    queues.set(slot, {});
    machines.set(slot, {});
}

std::uint32_t Players::schedule(Seat seat, const ClipEntry& shown) const noexcept {
    const Player& player = seat.player();
    const Timeline& timeline = Timeline::of(*shown.clip);
    const auto [step, cycles] = timeline.locate(player.playhead);

    Time wait{};
    std::uint32_t next = 0;
    if (runs_plainly(player.playhead)) {
        wait = Time{timeline.steps[step].end + cycles * timeline.cycle} - player.playhead.position;
        next = link(player.playhead, traits[seat.slot()], shown, step);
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
