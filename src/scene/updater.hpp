#pragma once

#include "scene/sweep.hpp"
#include "sprites/radix_sort.hpp"

namespace flipsheet {

/// Lets time pass: sweeps each time group, on the host's threads if there is enough to do, and then settles what
/// touches other sprites in an order that neither the threads nor a split of the step can change.
class Updater {
public:
    explicit Updater(ParallelFor parallel_for) : parallel_for_(std::move(parallel_for)) {}

    void update(const ContentRegistry& library, Stage& stage, Time step);
    /// In order of slot.
    [[nodiscard]] std::span<const Event> events() const noexcept { return all_.events; }
    void clear_events() noexcept { all_.events.clear(); }

private:
    void sweep(const ContentRegistry& library, Stage& stage, std::size_t number);
    void play_attached(const ContentRegistry& library, Stage& stage);
    void settle(Stage& stage);
    void sort_events();

    ParallelFor parallel_for_;
    std::vector<GroupStep> steps_;
    Harvest all_;
    std::vector<Harvest> jobs_;
    LazyColumn<std::optional<Time>> ends_; ///< When an owner despawns, while attached sprites play.
    std::vector<Keyed<std::uint32_t>> keys_;
    std::vector<Keyed<std::uint32_t>> spare_keys_;
    std::vector<Event> spare_events_;
};

} // namespace flipsheet
