#include "scene/step_table.hpp"

namespace flipsheet {

StepTable::Runs StepTable::add(const Clip& clip) {
    const ClipTimeline& timeline = ClipTimeline::of(clip);
    const std::uint32_t ending = add_run(timeline);
    if (!clip.endless()) {
        return {ending, ending, ending};
    }
    const std::uint32_t quiet = add_run(timeline);
    const std::uint32_t with_loops = add_run(timeline);
    const auto cycle = static_cast<std::uint32_t>(timeline.cycle_step);
    Step again = steps_[with_loops + cycle];
    again.duration = again.news == 0 ? again.duration : 0;
    again.news = static_cast<std::uint32_t>(news_.size());
    news_.push_back({EventKind::looped});
    steps_.push_back(again);

    const auto again_at = static_cast<std::uint32_t>(steps_.size() - 1);
    steps_[quiet + timeline.tail_step - 1].next = quiet + cycle;
    steps_[with_loops + timeline.tail_step - 1].next = again_at;
    steps_[again_at].next = steps_[with_loops + cycle].next;
    return {quiet, with_loops, ending};
}

std::size_t StepTable::size_of(const Clip& clip) noexcept {
    const std::size_t steps = ClipTimeline::of(clip).steps.size();
    return clip.endless() ? 3 * steps + 1 : steps;
}

std::uint32_t StepTable::add_run(const ClipTimeline& timeline) {
    const auto first = static_cast<std::uint32_t>(steps_.size());
    const bool marks_skipped_frames =
        std::ranges::any_of(timeline.marks, [](const ClipTimeline::Mark& mark) { return mark.start == mark.end; });
    auto mark = timeline.marks.begin();
    for (std::size_t i = 0; i < timeline.steps.size(); ++i) {
        Step step{.frame = static_cast<std::uint32_t>(timeline.steps[i].frame)};
        int marks = 0;
        for (; mark != timeline.marks.end() && mark->start < timeline.steps[i].end; ++mark, ++marks) {
            step.news = static_cast<std::uint32_t>(news_.size());
            news_.push_back({EventKind::marker, timeline.desc.markers[static_cast<std::size_t>(mark->marker)].name});
        }
        const std::int64_t duration = timeline.steps[i].end - timeline.start_of(i);
        if (marks <= 1 && !marks_skipped_frames && duration <= std::numeric_limits<std::uint32_t>::max()) {
            step.duration = static_cast<std::uint32_t>(duration);
        }
        if (i + 1 != timeline.tail_step && i + 1 < timeline.steps.size()) {
            step.next = first + static_cast<std::uint32_t>(i + 1);
        }
        steps_.push_back(step);
    }
    return first;
}

} // namespace flipsheet
