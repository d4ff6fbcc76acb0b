#pragma once

#include "scene/playback/transitions.hpp"
#include "scene/tweens/tween_updater.hpp"

#include <flipsheet/scene/options.hpp>

namespace flipsheet {

/// Lets time pass for a scene, and keeps the events of the last update.
class Updater {
public:
    explicit Updater(const SceneOptions& options)
        : parallel_for_(options.parallel_for), kernels_(countdown_kernels(options.vectorised)) {}

    void update(const AnimationSystem& animation, Time step);
    [[nodiscard]] std::span<const Event> events() const noexcept { return output_.events; }
    void clear_events() noexcept { output_.events.clear(); }

private:
    void run_jobs(const AnimationSystem& animation);
    void sort_events();
    void release_unused_memory(std::size_t sprites);

    ParallelFor parallel_for_;
    const CountdownKernels& kernels_;
    std::vector<GroupTime> groups_;
    std::vector<ChunkIndex> chunks_; ///< Those that have animated sprites.
    JobOutput output_;
    std::vector<JobOutput> job_outputs_;
    TweenUpdater tweens_;
    Transitions transitions_;
    Endings endings_;
    WorkArray<std::uint64_t> event_order_;
    std::vector<Event> sorted_events_;
};

} // namespace flipsheet
