#include "scene/players.hpp"

namespace flipsheet {

TimeGroup& Players::group(int number) {
    groups.resize(std::max(groups.size(), static_cast<std::size_t>(number) + 1));
    return groups[static_cast<std::size_t>(number)];
}

void Players::reserve(std::size_t count) {
    groups[0].for_each_array([count](auto& array) { make_room(array, count); });
}

void Players::clear() {
    for (TimeGroup& each : groups) {
        each.clock = {};
        each.gaps.clear();
    }
    traits.clear();
    headings.clear();
    queues.clear();
    machines.clear();
    places_.clear();
}

Seat Players::add(Slot slot) {
    TimeGroup& home = group(traits[slot].group);
    std::uint32_t& place = places_.edit(slot);
    place &= ~left;
    if (place == 0 || place > home.cursors.size() || home.cursors[place - 1].slot != slot) {
        home.for_each_array([](auto& array) { append(array, {}); });
        home.cursors.back().slot = slot;
        place = static_cast<std::uint32_t>(home.cursors.size());
    }
    return {home, place - 1U};
}

void Players::make_seats(std::span<const Features> features) {
    const auto is_driven = [](Features bits) { return (bits & feature::driven) != 0; };
    std::array<std::size_t, time_group_count> counts{};
    counts[0] = static_cast<std::size_t>(std::ranges::count_if(features, is_driven));
    traits.for_each([&](Slot slot, Traits own) {
        if (is_driven(features[slot])) {
            --counts[0];
            ++counts[own.group];
        }
    });
    for (std::size_t number = 0; number < counts.size(); ++number) {
        if (const std::size_t count = counts[number]; count > 0 || number < groups.size()) {
            group(static_cast<int>(number)).for_each_array([count](auto& array) {
                make_room(array, count);
                array.resize(count);
            });
        }
    }
    taken_ = {};
}

void Players::remove(Slot slot) {
    TimeGroup& home = groups[traits[slot].group];
    const auto place = static_cast<std::uint32_t>(this->place(slot));
    home.for_each_array([place](const auto& array) { prefetch(&array[place]); }); // Filling the gap will write there.
    append(home.gaps, place);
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
                    home.for_each_array([place](auto& array) { array[place] = array.back(); });
                }
                home.for_each_array([](auto& array) { array.pop_back(); });
            }
        }
        home.gaps.clear();
    }
}

bool Players::has_queue_or_machine(Slot slot) const noexcept { return machines[slot].id || !queues[slot].empty(); }

void Players::end_queue_and_machine(Slot slot) noexcept {
    queues.set(slot, {});
    machines.set(slot, {});
}

std::uint32_t Players::schedule(Seat seat, const ClipEntry& shown) const noexcept {
    const Player& player = seat.player();
    const ClipTimeline& timeline = ClipTimeline::of(*shown.clip);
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
