#include "scene/step_table.hpp"

namespace flipsheet {

StepTable::Runs StepTable::add(const Clip& clip) {
    const Timeline& timeline = Timeline::of(clip);
    const std::uint32_t guarded = add_run(timeline, false);
    return {clip.endless() ? add_run(timeline, true) : guarded, guarded};
}

std::uint32_t StepTable::add_run(const Timeline& timeline, bool loops) {
    const auto first = static_cast<std::uint32_t>(steps_.size());
    const bool marks_skipped_frames =
        std::ranges::any_of(timeline.marks, [](const Timeline::Mark& mark) { return mark.start == mark.end; });
    auto mark = timeline.marks.begin();
    for (std::size_t i = 0; i < timeline.steps.size(); ++i) {
        Step step{.frame = static_cast<std::uint32_t>(timeline.steps[i].frame)};
        int marks = 0;
        for (; mark != timeline.marks.end() && mark->start < timeline.steps[i].end; ++mark, ++marks) {
            step.marker = static_cast<std::uint32_t>(markers_.size());
            markers_.emplace_back(timeline.desc.markers[static_cast<std::size_t>(mark->marker)].name);
        }
        const std::int64_t duration = timeline.steps[i].end - timeline.start_of(i);
        if (marks <= 1 && !marks_skipped_frames && duration <= std::numeric_limits<std::uint32_t>::max()) {
            step.duration = static_cast<std::uint32_t>(duration);
        }
        if (i + 1 == timeline.tail_step) {
            step.next = loops ? first + static_cast<std::uint32_t>(timeline.cycle_step) : 0;
        } else if (i + 1 < timeline.steps.size()) {
            step.next = first + static_cast<std::uint32_t>(i + 1);
        }
        steps_.push_back(step);
    }
    return first;
}

} // namespace flipsheet
