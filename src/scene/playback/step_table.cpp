#include "scene/playback/step_table.hpp"

namespace flipsheet {

std::uint32_t StepTable::add_markers(const ClipTimeline& timeline, std::size_t step) {
    const auto [first, end] = timeline.marks.equal_range({timeline.start_of(step), timeline.steps[step].end, 0, {}});
    if (first == end) {
        return 0;
    }
    const auto place = static_cast<std::uint32_t>(markers_.size());
    for (auto mark = first; mark != end; ++mark) {
        markers_.emplace_back(timeline.desc.markers[static_cast<std::size_t>(mark->marker)].name);
    }
    markers_.emplace_back();
    return place;
}

std::uint32_t StepTable::add_run(const ClipTimeline& timeline, bool backward, bool endless) {
    const auto first = static_cast<std::uint32_t>(links_.size());
    const bool marks_skipped_frames =
        std::ranges::any_of(timeline.marks, [](const ClipTimeline::Mark& mark) { return mark.start == mark.end; });
    const auto starts_part = [&](std::size_t step) {
        return step == 0 || step == timeline.cycle_step || step == timeline.tail_step || step == timeline.steps.size();
    };
    const std::size_t cycle_first = backward ? timeline.tail_step - 1 : timeline.cycle_step;
    const std::size_t cycle_last = backward ? timeline.cycle_step : timeline.tail_step - 1;
    for (std::size_t step = 0; step < timeline.steps.size(); ++step) {
        edges_.push_back(backward ? timeline.start_of(step) : timeline.steps[step].end);
        Link& link = links_.emplace_back();

        const bool loops = endless && step == cycle_last;
        if (marks_skipped_frames || (!loops && starts_part(backward ? step : step + 1))) {
            continue;
        }
        const std::size_t next = loops ? cycle_first : (backward ? step - 1 : step + 1);
        if (const std::int64_t duration = timeline.steps[next].end - timeline.start_of(next);
            duration <= max_duration && !ends_backwards(timeline, next, backward, endless)) {
            link = {static_cast<std::int32_t>(duration), static_cast<std::uint32_t>(timeline.steps[next].frame),
                    first + static_cast<std::uint32_t>(next),
                    add_markers(timeline, next) * 2 + (loops ? Link::loops : 0)};
        }
    }
    return first;
}

} // namespace flipsheet
