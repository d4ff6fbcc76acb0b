#include "anim/timeline.hpp"
#include "core/concat.hpp"

#include <flipsheet/core/error.hpp>

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>
#include <numeric>
#include <utility>

namespace flipsheet {
namespace {

/// About 52 years. It leaves room to add the longest step to any position.
constexpr std::int64_t max_length = std::int64_t{1} << 60;
constexpr std::int64_t ticks_per_second = Time::period::den;

[[noreturn]] void refuse(const ClipDesc& desc, std::string_view cause) {
    throw Error(ErrorCode::invalid_argument, concat("clip '", desc.name, "': ", cause));
}

bool starts_at_end(const ClipDesc& desc) {
    return desc.direction == Direction::reverse || desc.direction == Direction::pingpong_reverse;
}

void check_range(const ClipDesc& desc, IndexRange range, std::string_view what) {
    if (range.first < 0 || range.last < range.first || static_cast<std::size_t>(range.last) >= desc.frames.size()) {
        refuse(desc, concat(what, " is at indices ", range.first, " to ", range.last, ", outside 0 to ",
                            desc.frames.size() - 1));
    }
}

void check_structure(const ClipDesc& desc) {
    if (desc.frames.empty()) {
        refuse(desc, "it has no frames");
    }
    if (const int least = std::ranges::min(desc.frames); least < 0) {
        refuse(desc, concat("there is no frame ", least));
    }
    if (desc.repeat < 0) {
        refuse(desc, "its repeat count is negative");
    }
    if (desc.loop) {
        check_range(desc, *desc.loop, "its loop");
    }
    for (const Marker& marker : desc.markers) {
        check_range(desc, {marker.index, marker.index}, concat("marker '", marker.name, "'"));
    }
    for (const Window& window : desc.windows) {
        check_range(desc, window.range, concat("window '", window.name, "'"));
    }
}

/// Durations with which the frame at t is number floor(t / total * count) in the order of playing.
Durations share_evenly(const ClipDesc& desc, Time total) {
    if (total < Time::zero()) {
        refuse(desc, "its total duration or its rate is negative or not a number");
    }
    const auto count = static_cast<std::int64_t>(desc.frames.size());
    const auto start = [&](std::int64_t i) {
        return Time{total.count() / count * i + (total.count() % count * i + count - 1) / count};
    };
    Durations durations;
    for (std::int64_t i = 0; i < count; ++i) {
        durations.push_back(start(i + 1) - start(i));
    }
    if (starts_at_end(desc)) {
        std::ranges::reverse(durations);
    }
    return durations;
}

Durations duration_of_each(const ClipDesc& desc) {
    const std::array given{!desc.durations.empty(), desc.total != Time::zero(), desc.fps != 0};
    if (std::ranges::count(given, true) != 1) {
        refuse(desc, "give exactly one of durations, total and fps, and not zero");
    }
    if (desc.durations.empty()) {
        const auto count = static_cast<double>(desc.frames.size());
        return share_evenly(desc, desc.fps != 0 ? to_time(std::chrono::duration<double>(count / desc.fps))
                                                : Time{desc.total});
    }
    Durations durations = desc.durations;
    if (durations.size() == 1) {
        durations.resize(desc.frames.size(), durations.front());
    } else if (durations.size() != desc.frames.size()) {
        refuse(desc, concat(durations.size(), " durations for ", desc.frames.size(), " frames"));
    }
    if (const auto least = std::ranges::min_element(durations); *least < Time::zero()) {
        refuse(desc, concat("the duration at index ", least - durations.begin(), " is negative or not a number"));
    }
    return durations;
}

/// The indices that each part of the timeline shows.
struct Parts {
    std::vector<int> lead;
    std::vector<int> cycle;
    std::vector<int> tail;
    std::int64_t cycles;
    bool tail_loops;
};

Parts arrange(const ClipDesc& desc) {
    const int count = static_cast<int>(desc.frames.size());
    std::vector<int> order(desc.frames.size());
    std::iota(order.begin(), order.end(), 0);
    IndexRange loop = desc.loop.value_or(IndexRange{0, count - 1});
    if (starts_at_end(desc)) {
        std::ranges::reverse(order);
        loop = {count - 1 - loop.last, count - 1 - loop.first};
    }
    const auto first = order.begin() + loop.first;
    const auto end = order.begin() + loop.last + 1;
    Parts parts{{order.begin(), first}, {first, end}, {end, order.end()}, desc.repeat, false};

    const bool bounces = desc.direction == Direction::pingpong || desc.direction == Direction::pingpong_reverse;
    if (bounces && loop.first != loop.last && desc.repeat != 1) {
        // Two passes make a cycle that stops short of its first frame. That frame, or an odd pass, opens the tail.
        parts.cycle.insert(parts.cycle.end(), std::reverse_iterator(end - 1), std::reverse_iterator(first + 1));
        parts.cycles = desc.repeat / 2;
        parts.tail_loops = desc.repeat % 2 == 1;
        parts.tail.insert(parts.tail.begin(), first, parts.tail_loops ? end : first + 1);
    }
    return parts;
}

/// Adds the steps and marks of one part, and returns its duration.
std::int64_t lay_out(ClipTimeline& timeline, const std::vector<int>& indices, ClipTimeline::Part part,
                     const std::multimap<int, int>& markers) {
    const ClipDesc& desc = timeline.desc;
    const std::int64_t start = timeline.start_of(timeline.steps.size());
    std::int64_t time = start;
    for (const int index : indices) {
        const std::int64_t duration = desc.durations[static_cast<std::size_t>(index)].count();
        if (duration > max_length - time) {
            refuse(desc, "it lasts over 50 years");
        }
        for (auto [marker, end] = markers.equal_range(index); marker != end; ++marker) {
            timeline.marks.insert(timeline.marks.end(), {time, time + duration, marker->second, part});
        }
        time += duration;
        if (duration > 0) {
            timeline.steps.push_back({time, desc.frames[static_cast<std::size_t>(index)], index});
        }
    }
    return time - start;
}

void fill_bins(ClipTimeline& timeline) {
    std::int64_t shortest = max_length;
    for (std::size_t step = 0; step < timeline.steps.size(); ++step) {
        shortest = std::min(shortest, timeline.steps[step].end - timeline.start_of(step));
    }
    timeline.bin_shift = static_cast<unsigned>(std::bit_width(static_cast<std::uint64_t>(shortest)) - 1);
    const std::int64_t bins = (timeline.steps.back().end >> timeline.bin_shift) + 1;
    for (std::int64_t bin = 0, step = 0; bin < bins && bins <= 8 * std::ssize(timeline.steps) + 56; ++bin) {
        step += step + 1 < std::ssize(timeline.steps) &&
                        timeline.steps[static_cast<std::size_t>(step)].end <= bin << timeline.bin_shift
                    ? 1
                    : 0;
        timeline.step_of_bin.push_back(static_cast<std::uint32_t>(step));
    }
}

ClipTimeline compile(ClipDesc desc) {
    check_structure(desc);
    desc.durations = duration_of_each(desc);
    desc.total = {};
    desc.fps = 0;

    const Parts parts = arrange(desc);
    std::multimap<int, int> markers;
    for (const Marker& marker : desc.markers) {
        markers.emplace(marker.index, static_cast<int>(markers.size()));
    }
    ClipTimeline timeline;
    timeline.desc = std::move(desc);
    timeline.lead = lay_out(timeline, parts.lead, ClipTimeline::Part::lead, markers);
    timeline.cycle_step = timeline.steps.size();
    timeline.cycle = lay_out(timeline, parts.cycle, ClipTimeline::Part::cycle, markers);
    timeline.tail_step = timeline.steps.size();
    timeline.tail = lay_out(timeline, parts.tail, ClipTimeline::Part::tail, markers);
    timeline.cycles = timeline.desc.repeat == 0 ? forever : parts.cycles;
    timeline.tail_loops = parts.tail_loops;

    if (timeline.cycle == 0) {
        refuse(timeline.desc, timeline.desc.loop ? "its loop lasts no time" : "it lasts no time");
    }
    if (parts.cycles > (max_length - timeline.lead - timeline.tail) / timeline.cycle) {
        refuse(timeline.desc, "with its repeats it lasts over 50 years");
    }
    fill_bins(timeline);
    return timeline;
}

/// The marks that a clip would have with one marker on each frame, in order of index.
std::vector<ClipTimeline::Mark> showings_of(ClipDesc desc) {
    desc.markers.clear();
    for (int index = 0; index < std::ssize(desc.frames); ++index) {
        desc.markers.push_back({{}, index});
    }
    const std::multiset<ClipTimeline::Mark> marks = compile(std::move(desc)).marks;
    std::vector showings(marks.begin(), marks.end());
    std::ranges::stable_sort(showings, {}, &ClipTimeline::Mark::marker);
    return showings;
}

} // namespace

Clip::Clip(ClipDesc desc) : timeline_(std::make_shared<ClipTimeline>(compile(std::move(desc)))) {}

const ClipDesc& Clip::desc() const noexcept { return timeline_->desc; }

Time Clip::length() const noexcept { return Time{timeline_->length(timeline_->cycles)}; }

/// Copies share the timeline, so it is changed in place only while there are none.
ClipTimeline& Clip::own_timeline() {
    if (timeline_.use_count() > 1) {
        timeline_ = std::make_shared<ClipTimeline>(*timeline_);
    }
    return *timeline_;
}

void Clip::add_marker(Marker marker) {
    check_range(desc(), {marker.index, marker.index}, concat("marker '", marker.name, "'"));
    ClipTimeline& timeline = own_timeline();
    if (timeline.showings.empty()) {
        timeline.showings = showings_of(timeline.desc);
    }
    const auto first = std::ranges::lower_bound(timeline.showings, marker.index, {}, &ClipTimeline::Mark::marker);
    const auto end = std::ranges::upper_bound(timeline.showings, marker.index, {}, &ClipTimeline::Mark::marker);
    for (ClipTimeline::Mark mark : std::span(first, end)) {
        mark.marker = static_cast<int>(timeline.desc.markers.size());
        timeline.marks.insert(mark);
    }
    timeline.desc.markers.push_back(std::move(marker));
}

void Clip::add_window(Window window) {
    check_range(desc(), window.range, concat("window '", window.name, "'"));
    own_timeline().desc.windows.push_back(std::move(window));
}

Clip Clip::snapped(int hz) const {
    if (hz <= 0 || hz > ticks_per_second) {
        refuse(desc(), concat("cannot snap to ", hz, " Hz"));
    }
    ClipDesc result = desc();
    for (Time& duration : result.durations) {
        if (duration > Time::zero()) {
            const std::int64_t rest = duration.count() % ticks_per_second;
            const std::int64_t ticks = std::max<std::int64_t>(
                1, duration.count() / ticks_per_second * hz + (rest * hz + ticks_per_second / 2) / ticks_per_second);
            duration = Time{ticks / hz * ticks_per_second + (ticks % hz * ticks_per_second + hz / 2) / hz};
        }
    }
    return Clip(std::move(result));
}

} // namespace flipsheet
