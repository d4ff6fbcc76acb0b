#pragma once

#include "scene/content/content_registry.hpp"

namespace flipsheet {

/// A reading of a time group's clock. It wraps round, so only differences mean anything.
using Tick = std::uint64_t;

constexpr Time between(Tick from, Tick to) noexcept { return Time{static_cast<std::int64_t>(to - from)}; }
constexpr Tick after(Tick tick, Time time) noexcept { return tick + static_cast<Tick>(time.count()); }

/// The truth about an animated sprite, as of one moment. While it only follows links in the step table, this is
/// not touched: its playhead can be worked out from the time that has passed.
struct Player {
    Playhead playhead{};
    Tick anchor = 0;               ///< When `playhead` holds. During a hit-stop, that is still to come.
    std::uint32_t still_frame = 0; ///< For `Stop::restore`.
    SheetIndex still_sheet = 0;
    bool despawn_at_end = false;
};

struct Cursor {
    std::uint32_t step = 0; ///< In the step table: the one that it enters when it is due.
    Slot slot = 0;
};

/// The animated sprites that share one clock, in parallel arrays.
struct TimeGroup {
    Clock clock{};
    Tick now = 0;
    std::vector<Tick> due{}; ///< Until then, nothing about the sprite changes.
    std::vector<Cursor> cursors{};
    std::vector<std::uint32_t> clips{}; ///< The index of a clip or a set of directions.
    std::vector<Player> players{};
    /// The places that were left since the last update. They stay open until the next, because a slot is usually
    /// taken again at once, and then the arrays keep their order.
    std::vector<std::uint32_t> gaps{};

    template <class Visit> void for_each_array(Visit visit) {
        visit(due);
        visit(cursors);
        visit(clips);
        visit(players);
    }
};

inline constexpr int time_group_count = 256;

/// What holds for a sprite whether or not it is animated.
struct Traits {
    std::uint8_t group = 0;
    bool report_loops = false;
    bool attached = false;
    bool owner = false; ///< Others are attached to it.
    friend bool operator==(Traits, Traits) = default;
};

struct MachineUse {
    MachineId id{};
    MachineState state{};
    friend bool operator==(const MachineUse&, const MachineUse&) = default;
};

inline ClipId clip_of_state(const StateMachine& machine, const MachineState& state) noexcept {
    return machine.desc().states[static_cast<std::size_t>(state.state)].clip;
}

/// Where a sprite's `Player` is, until a player is added or removed.
struct Seat {
    TimeGroup& group;
    std::size_t place;

    [[nodiscard]] Player& player() const noexcept { return group.players[place]; }
    [[nodiscard]] std::uint32_t& clip() const noexcept { return group.clips[place]; }
    [[nodiscard]] Slot slot() const noexcept { return group.cursors[place].slot; }
};

/// All that sprites have to do with time. A still sprite has no `Player`.
class Players {
public:
    explicit Players(const ContentRegistry& library) : groups(1), library_(&library) {}

    std::vector<TimeGroup> groups;
    LazyColumn<Traits> traits;
    LazyColumn<Heading> headings;
    LazyColumn<std::vector<Cue>> queues;
    LazyColumn<MachineUse> machines;

    TimeGroup& group(int number);
    void reserve(std::size_t count);
    /// Keeps the memory. `make_seats` must follow.
    void clear();

    [[nodiscard]] bool has(Slot slot) const noexcept { return static_cast<std::int32_t>(places_[slot]) > 0; }
    /// The rest take the slot of an animated sprite.
    [[nodiscard]] std::size_t place(Slot slot) const noexcept { return places_[slot] - 1; }
    [[nodiscard]] Seat seat(Slot slot) noexcept { return {groups[traits[slot].group], place(slot)}; }
    [[nodiscard]] const Player& operator[](Slot slot) const noexcept {
        return groups[traits[slot].group].players[place(slot)];
    }
    [[nodiscard]] std::uint32_t clip(Slot slot) const noexcept { return groups[traits[slot].group].clips[place(slot)]; }
    [[nodiscard]] Shown shown(Slot slot) const noexcept { return library_->show(clip(slot), headings[slot]); }
    [[nodiscard]] Playhead playhead(Slot slot) const noexcept {
        return playhead_at((*this)[slot], shown(slot).clip(), groups[traits[slot].group].now);
    }
    /// What remains of its hit-stop.
    [[nodiscard]] Time hold(Slot slot) const noexcept {
        return std::max(between(groups[traits[slot].group].now, (*this)[slot].anchor), Time::zero());
    }

    /// Calls `visit(slot, group, place)` for each animated sprite, in order of slots.
    template <class Visit> void for_each(std::size_t slots, Visit visit) const {
        for (std::size_t chunk = 0; chunk < chunks_for(slots); ++chunk) {
            const auto* places = places_.chunk(chunk);
            const auto* own = traits.chunk(chunk);
            for (std::size_t i = 0; places != nullptr && i < chunk_size; ++i) {
                if (const auto place = static_cast<std::int32_t>((*places)[i]); place > 0) {
                    visit(static_cast<Slot>(chunk * chunk_size + i), groups[own != nullptr ? (*own)[i].group : 0],
                          static_cast<std::size_t>(place - 1));
                }
            }
        }
    }

    /// The caller fills in the player and its clip, and schedules it.
    Seat add(Slot slot);
    /// After `clear`, makes a seat for every `driven` slot. Each must then be given its own with `take_seat`.
    void make_seats(std::span<const Features> features);
    Seat take_seat(Slot slot) {
        const std::uint8_t number = traits[slot].group;
        const std::uint32_t place = taken_[number]++;
        places_.edit(slot) = place + 1;
        groups[number].cursors[place].slot = slot;
        return {groups[number], place};
    }
    void remove(Slot slot);
    /// Until this, the arrays still hold those that have left.
    void close_gaps() noexcept;
    [[nodiscard]] bool has_queue_or_machine(Slot slot) const noexcept;
    void end_queue_and_machine(Slot slot) noexcept;

    /// For a moment before the player's next event.
    static Playhead playhead_at(const Player& player, const Clip& clip, Tick moment) noexcept {
        Playhead playhead = player.playhead;
        const Time passed = between(player.anchor, moment);
        if (passed > Time::zero() && runs_plainly(playhead)) {
            const ClipTimeline& timeline = ClipTimeline::of(clip);
            playhead.position =
                Time{timeline.fold((playhead.position + passed).count(), timeline.cycles_for(playhead))};
        } else if (passed > Time::zero()) {
            advance(clip, playhead, passed);
        }
        return playhead;
    }
    /// Brings the player up to such a moment, so that it can be changed.
    static void catch_up(Player& player, const Clip& clip, Tick moment) noexcept {
        player.playhead = playhead_at(player, clip, moment);
        player.anchor = after(moment, std::max(between(moment, player.anchor), Time::zero()));
    }
    /// Works out when a player that has caught up is next due. Returns the frame that it shows until then.
    [[nodiscard]] std::uint32_t schedule(Seat seat, const ClipEntry& shown) const noexcept;

    /// The step that follows one of a player's timeline in the step table.
    [[nodiscard]] std::uint32_t link(const Playhead& playhead, Traits own, const ClipEntry& shown,
                                     std::size_t step) const noexcept {
        const std::uint32_t run =
            playhead.released ? shown.runs.ending : (own.report_loops ? shown.runs.with_loops : shown.runs.quiet);
        return own.attached || own.owner ? 0 : library_->steps().steps()[run + step].next;
    }

private:
    static constexpr std::uint32_t left = 1U << 31U;

    static bool runs_plainly(const Playhead& playhead) noexcept {
        return playhead.speed == Speed{} && !playhead.paused && !playhead.finished && !playhead.fresh;
    }

    const ContentRegistry* library_;
    LazyColumn<std::uint32_t> places_; ///< In its group's arrays, from 1; with `left` once it has left.
    std::array<std::uint32_t, time_group_count> taken_{}; ///< Of the seats that were made in each group.
};

} // namespace flipsheet
