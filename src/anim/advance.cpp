#include "anim/fixed.hpp"
#include "anim/timeline.hpp"

#include <optional>
#include <tuple>
#include <utility>

namespace flipsheet {
namespace {

/// Evenly spaced positions: `origin` + k × the cycle, for k from `least` to `most`.
struct Series {
    std::int64_t origin;
    std::int64_t least;
    std::int64_t most;
};

constexpr std::int64_t floor_divide(std::int64_t value, std::int64_t divisor) noexcept {
    if (value >= -divisor && value < divisor) { // The usual case needs no division.
        return value < 0 ? -1 : 0;
    }
    return value / divisor - (value % divisor < 0 ? 1 : 0);
}

/// A playhead's way along its timeline, before it is folded back into the clip.
class Traversal {
public:
    Traversal(const ClipTimeline& timeline, const Playhead& playhead) noexcept
        : timeline_(timeline), cycles_(timeline.cycles_for(playhead)),
          from_(timeline.fold(playhead.position.count(), cycles_)), backward_(playhead.speed.raw() < 0),
          rate_(static_cast<std::uint64_t>(backward_ ? -playhead.speed.raw() : playhead.speed.raw())),
          head_start_(backward_ ? ~playhead.fraction : playhead.fraction),
          wraps_(cycles_ == forever && (!backward_ || from_ >= timeline.lead)) {}

    /// The time until it runs into an end.
    [[nodiscard]] std::optional<std::int64_t> time_to_end() const noexcept {
        if (wraps_) {
            return std::nullopt;
        }
        return backward_ ? fixed::time_for(from_ + 1, rate_, std::uint64_t{head_start_} + 1)
                         : time_to(timeline_.length(cycles_));
    }

    [[nodiscard]] std::int64_t time_to_next_step() const noexcept {
        const auto [step, before] = timeline_.locate(from_, cycles_);
        const std::int64_t edge =
            (backward_ ? timeline_.start_of(step) : timeline_.steps[step].end) + before * timeline_.cycle;
        return backward_ && edge == 0 && !wraps_ ? *time_to_end() : time_to(edge);
    }

    /// Moves for `ticks`, which reach no further than an end, and returns the position before folding.
    std::int64_t move(Playhead& playhead, std::int64_t ticks) const noexcept {
        if (playhead.finished) {
            playhead.position = Time{backward_ ? 0 : timeline_.length(cycles_)};
            playhead.fraction = 0;
            return backward_ ? -1 : playhead.position.count();
        }
        std::uint32_t fraction = head_start_;
        const std::int64_t distance = fixed::scale(ticks, rate_, fraction);
        const std::int64_t to = backward_ ? from_ - distance : from_ + distance;
        const bool wrapped = wraps_ && (backward_ || to >= timeline_.lead);
        playhead.position =
            Time{to - (wrapped ? floor_divide(to - timeline_.lead, timeline_.cycle) : 0) * timeline_.cycle};
        playhead.fraction = backward_ ? ~fraction : fraction;
        return to;
    }

    /// Calls `emit(event)` for the events on the way to `to`, which was reached after `ticks`.
    template <class Emit> void report(std::int64_t to, std::int64_t ticks, bool fresh, Report wanted, Emit emit) const {
        const auto add = [&](EventKind kind, int marker, const Series& series, bool from_the_start) {
            const std::int64_t low = backward_ ? to + 1 : from_ + (from_the_start ? 0 : 1);
            const std::int64_t high = backward_ ? from_ + (from_the_start ? 1 : 0) : to;
            const std::int64_t least = std::max(series.least, -floor_divide(series.origin - low, timeline_.cycle));
            const std::int64_t most = std::min(series.most, floor_divide(high - series.origin, timeline_.cycle));
            if (least <= most) {
                const auto when = [&](std::int64_t k) {
                    return Time{std::min(time_to(series.origin + k * timeline_.cycle), ticks)};
                };
                emit(ClipEvent{kind,
                               marker,
                               {},
                               most - least + 1,
                               when(backward_ ? most : least),
                               when(backward_ ? least : most)});
            }
        };
        add(EventKind::looped, -1, loops(), false);
        for (const ClipTimeline::Mark& mark : timeline_.marks) {
            add(EventKind::marker, mark.marker, entries(mark), fresh && (!backward_ || head_start_ == 0));
        }
        if (wanted == Report::states) {
            timeline_.for_each_window([&](int place, std::string_view name) {
                for_each_crossing(name, [&](EventKind kind, const Series& series) { add(kind, place, series, false); });
            });
        }
    }

private:
    /// The time until it arrives at a boundary going forward, or drops below it going backward.
    [[nodiscard]] std::int64_t time_to(std::int64_t boundary) const noexcept {
        return fixed::time_for(backward_ ? from_ - boundary + 1 : boundary - from_, rate_, head_start_);
    }

    /// Calls `visit(kind, series)` for each boundary between two steps of which just one is in the window.
    template <class Visit> void for_each_crossing(std::string_view window, Visit visit) const {
        const auto between = [&](std::size_t earlier, std::size_t later, const Series& series) {
            const bool later_is_in = timeline_.in_window(timeline_.steps[later].index, window);
            if (timeline_.in_window(timeline_.steps[earlier].index, window) != later_is_in) {
                visit(later_is_in != backward_ ? EventKind::window_opened : EventKind::window_closed, series);
            }
        };
        for (std::size_t step = 1; step < timeline_.steps.size(); ++step) {
            using Part = ClipTimeline::Part;
            const std::int64_t time = timeline_.start_of(step);
            const Part part =
                step <= timeline_.cycle_step ? Part::lead : (step < timeline_.tail_step ? Part::cycle : Part::tail);
            between(step - 1, step, entries({time, time, 0, part}));
        }
        Series returns = loops();
        returns.most -= cycles_ != forever && timeline_.tail_loops ? 1 : 0; // That one is the start of the tail.
        between(timeline_.tail_step - 1, timeline_.cycle_step, returns);
    }

    [[nodiscard]] Series loops() const noexcept {
        if (cycles_ != forever) {
            return {timeline_.lead, 1, timeline_.tail_loops ? cycles_ : cycles_ - 1};
        }
        return backward_ && wraps_ ? Series{timeline_.lead, -forever, 0} : Series{timeline_.lead, 1, forever};
    }

    [[nodiscard]] Series entries(const ClipTimeline::Mark& mark) const noexcept {
        const std::int64_t origin = backward_ ? mark.end : mark.start;
        const Series never{origin, 1, 0};
        const bool stays_in_cycle = backward_ && wraps_;
        switch (mark.part) {
        case ClipTimeline::Part::lead: return stays_in_cycle ? never : Series{origin, 0, 0};
        case ClipTimeline::Part::cycle:
            return stays_in_cycle ? Series{origin, -forever, 0} : Series{origin, 0, cycles_ - 1};
        case ClipTimeline::Part::tail: break;
        }
        return cycles_ == forever ? never : Series{origin, cycles_ - 1, cycles_ - 1};
    }

    const ClipTimeline& timeline_;
    std::int64_t cycles_;
    std::int64_t from_;
    bool backward_;
    std::uint64_t rate_;
    std::uint32_t head_start_; ///< The part of the next tick that is already covered.
    bool wraps_;               ///< It stays in the cycle for ever.
};

/// Leaves one record for each marker, which a ping-pong shows in several places, in order of first time.
void merge_and_sort(std::vector<ClipEvent>& events, std::size_t first) {
    const auto begin = events.begin() + static_cast<std::ptrdiff_t>(first);
    std::sort(begin, events.end(), [](const ClipEvent& a, const ClipEvent& b) {
        return std::tie(a.kind, a.marker, a.first) < std::tie(b.kind, b.marker, b.first);
    });
    auto kept = begin;
    for (auto event = begin + 1; event != events.end(); ++event) {
        if (event->kind == kept->kind && event->marker == kept->marker) {
            kept->count += event->count;
            kept->last = std::max(kept->last, event->last);
        } else {
            *++kept = *event;
        }
    }
    events.erase(kept + 1, events.end());
    std::sort(events.begin() + static_cast<std::ptrdiff_t>(first), events.end(),
              [](const ClipEvent& a, const ClipEvent& b) {
                  return std::tie(a.first, a.kind, a.marker) < std::tie(b.first, b.kind, b.marker);
              });
}

bool moves(const Playhead& playhead) { return playhead.speed.valid() && playhead.speed.raw() != 0; }

/// Finished, reported, and not heading away from its end.
bool rests(const Playhead& playhead) {
    return playhead.finished && !playhead.fresh &&
           (!moves(playhead) || (playhead.speed.raw() < 0) == (playhead.position <= Time::zero()));
}

/// Moves a playhead that can move, and returns the time that this took. If there is to be a `report`, it passes each
/// event but the clip's end to `emit`, in no set order.
template <class Emit>
Time traverse(const Clip& clip, Playhead& playhead, Time step, std::optional<Report> report, Emit emit) {
    const ClipTimeline& timeline = ClipTimeline::of(clip);
    if (playhead.finished && playhead.speed.raw() < 0 && playhead.position > Time::zero()) {
        playhead.position -= Time{1}; // The very end belongs to no frame: leave from just before it.
        playhead.fraction = ~std::uint32_t{0};
    }

    const Traversal traversal(timeline, playhead);
    const std::optional<std::int64_t> end = traversal.time_to_end();
    playhead.finished = end && *end <= step.count();
    const std::int64_t ticks = playhead.finished ? *end : step.count();
    const std::int64_t to = traversal.move(playhead, ticks);
    const bool fresh = std::exchange(playhead.fresh, false);
    if (report) {
        traversal.report(to, ticks, fresh, *report, emit);
    }
    return Time{ticks};
}

} // namespace

Time advance(const Clip& clip, Playhead& playhead, AnyTime step, std::vector<ClipEvent>* events, Report report) {
    if (playhead.paused || step < Time::zero()) {
        return {};
    }
    if (rests(playhead)) {
        return step;
    }
    if (!moves(playhead)) {
        return {};
    }
    const std::size_t first = events != nullptr ? events->size() : 0;
    const Time spent = traverse(clip, playhead, step, events != nullptr ? std::optional(report) : std::nullopt,
                                [events](const ClipEvent& event) { events->push_back(event); });
    if (events != nullptr && events->size() > first + 1) {
        merge_and_sort(*events, first);
    }
    if (events != nullptr && playhead.finished) {
        events->push_back({EventKind::finished, -1, {}, 1, spent, spent});
    }
    return step - spent;
}

Time time_to_opening(const Clip& clip, Playhead playhead, Time step, std::string_view window) noexcept {
    Time soonest = max_time;
    if (!playhead.paused && !rests(playhead) && moves(playhead)) {
        traverse(clip, playhead, step, Report::states, [&](const ClipEvent& event) {
            if (event.kind == EventKind::window_opened &&
                clip.desc().windows[static_cast<std::size_t>(event.marker)].name == window) {
                soonest = std::min(soonest, event.first);
            }
        });
    }
    return soonest;
}

Time time_to_change(const Clip& clip, const Playhead& playhead) noexcept {
    if (playhead.paused || rests(playhead) || !moves(playhead)) {
        return max_time;
    }
    if (playhead.fresh || playhead.finished) {
        return {};
    }
    return Time{Traversal(ClipTimeline::of(clip), playhead).time_to_next_step()};
}

} // namespace flipsheet
