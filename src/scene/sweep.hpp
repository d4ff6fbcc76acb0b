#pragma once

#include "scene/stage.hpp"

namespace flipsheet {

/// What one update means to one time group.
struct GroupStep {
    Clock clock{}; ///< As it was before.
    Tick start = 0;

    /// The moment in the update at which this much of the group's time had passed.
    [[nodiscard]] Time outer(Time inner) const noexcept {
        return clock.scale == Speed{} ? inner : clock.time_for(inner);
    }
};

/// Something that happened to a sprite in a sweep, but touches others.
struct Deferred {
    Slot slot = 0;
    std::optional<Time> changed_sheet{}; ///< When it last did.
    std::optional<bool> mirrored{};      ///< By the last set of directions that it passed through.
    std::optional<Time> ended{};         ///< When it is to despawn.
};

/// What one job hands back. Its memory is kept from update to update.
struct Harvest {
    std::vector<Event> events;
    std::vector<Deferred> deferred;
    std::vector<Slot> attached; ///< Due, but they must wait to see whether their owners despawn.
    std::vector<ClipEvent> clip_events;
    bool frames_changed = false;
};

/// Moves the due sprites of one time group on. It writes only to those sprites, so sweeps can run side by side.
class Sweep {
public:
    Sweep(const ContentRegistry& library, Stage& stage, FrameWriter write, TimeGroup& group, const GroupStep& step,
          Harvest& harvest) noexcept
        : library_(library), stage_(stage), write_(write), group_(group), step_(step), harvest_(harvest) {}

    /// For the places from `first` up to `end`.
    void run(std::size_t first, std::size_t end);
    /// The general code: plays one sprite from the start of the update to `until`.
    void play(std::size_t place, Tick until);

private:
    std::size_t follow_links(std::size_t first, std::span<std::uint16_t> due) noexcept;
    void fetch(std::size_t place) const noexcept;
    void move_on(std::size_t place);
    bool follow_link_with_news(std::size_t place);
    bool follow_link_at_speed(std::size_t place);
    void enter(std::size_t place, const StepTable::Step& step);
    void advance_player(Seat seat, Time time);
    void report(Slot slot, Time offset);
    void defer(Slot slot, const Player& player, SheetIndex sheet);

    const ContentRegistry& library_;
    Stage& stage_;
    FrameWriter write_;
    TimeGroup& group_;
    const GroupStep& step_;
    Harvest& harvest_;
};

} // namespace flipsheet
