#pragma once

#include "scene/playback/marked_boxes.hpp"
#include "scene/playback/path_keeper.hpp"
#include "scene/playback/transitions.hpp"
#include "scene/tweens/tween_updater.hpp"

#include <flipsheet/scene/options.hpp>

namespace flipsheet {

/// Lets time pass for a scene, and keeps the events of the last update.
class Updater {
public:
    void update(const AnimationSystem& animation, Time step);
    [[nodiscard]] std::span<const Event> events() const noexcept { return output_.events; }
    [[nodiscard]] const MarkedBoxes& marked_boxes() const noexcept { return marked_boxes_; }
    void clear_events() noexcept { output_.events.clear(); }

private:
    bool run_stage(const AnimationSystem& animation, Time step);
    void run_jobs(const AnimationSystem& animation);
    void sort_events();
    void release_unused_memory(std::size_t sprites);

    std::vector<GroupTime> groups_;
    std::vector<ChunkIndex> chunks_; ///< Those that have animated sprites.
    JobOutput output_;
    std::vector<JobOutput> job_outputs_;
    TweenUpdater tweens_;
    Transitions transitions_;
    Endings endings_;
    PathKeeper paths_;
    MarkedBoxes marked_boxes_;
    WorkArray<std::uint64_t> event_order_;
    std::vector<Event> sorted_events_;
};

} // namespace flipsheet
