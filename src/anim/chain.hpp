#pragma once

#include "anim/timeline.hpp"

#include <flipsheet/anim/sequence.hpp>

#include <algorithm>
#include <limits>

namespace flipsheet {

inline constexpr std::int64_t max_count = std::numeric_limits<std::int64_t>::max();

/// Leaves one record for each clip, kind and marker, among the events from `first` on.
inline void merge_repeats(std::vector<ClipEvent>& events, std::size_t first) {
    const auto begin = events.begin() + static_cast<std::ptrdiff_t>(first);
    auto end = begin;
    for (auto event = begin; event != events.end(); ++event) {
        const auto same = std::find_if(begin, end, [&](const ClipEvent& other) {
            return other.clip == event->clip && other.kind == event->kind && other.marker == event->marker;
        });
        if (same == end) {
            *end++ = *event;
        } else {
            same->count += std::min(event->count, max_count - same->count);
            same->last = std::max(same->last, event->last);
        }
    }
    events.erase(end, events.end());
}

/// One step, spent on one clip after another. Sequences and state machines differ only in what comes next.
class Chain {
public:
    /// A moment in the step, to come back to.
    struct Mark {
        Time left;
        std::size_t events;
    };

    Chain(Time step, std::vector<ClipEvent>* events, Report report) noexcept
        : step_(step), left_(step), events_(events != nullptr ? *events : unwanted_), wanted_(events != nullptr),
          report_(wanted_ ? report : Report::usual), first_event_(events_.size()) {}

    [[nodiscard]] Time left() const noexcept { return left_; }

    /// Spends what is left on a clip, or at `most` that much. Returns whether the clip finished.
    bool play(const Clip& clip, ClipId id, Playhead& playhead, Time most = max_time) {
        const std::size_t first = events_.size();
        const Time elapsed = step_ - left_;
        const Time spent = std::min(left_, most);
        left_ += advance(clip, playhead, spent, wanted_ ? &events_ : nullptr, report_) - spent;
        for (std::size_t i = first; i < events_.size(); ++i) {
            events_[i].clip = id;
            events_[i].first += elapsed;
            events_[i].last += elapsed;
        }
        ++plays_;
        return playhead.finished && !playhead.fresh && !playhead.paused;
    }

    /// Reports something that happens between two clips, if such things are wanted.
    void note(EventKind kind, int place, ClipId id) {
        if (report_ == Report::states) {
            events_.push_back({kind, place, id, 1, step_ - left_, step_ - left_});
        }
    }
    /// The same for each window that a playhead is in.
    void note_windows(EventKind kind, const Clip& clip, ClipId id, const Playhead& playhead) {
        if (report_ == Report::states) {
            ClipTimeline::of(clip).for_each_window([&](int place, std::string_view name) {
                if (in_window(clip, playhead, name)) {
                    note(kind, place, id);
                }
            });
        }
    }

    [[nodiscard]] Mark mark() const noexcept { return {left_, events_.size()}; }

    /// Repeats, by arithmetic, what was played since `mark` as often as it fits in what is left.
    void repeat_since(Mark mark) noexcept {
        const Time lap = mark.left - left_;
        const std::int64_t laps = left_ / lap;
        for (std::size_t i = mark.events; i < events_.size(); ++i) {
            events_[i].count = std::min(events_[i].count, max_count / (laps + 1)) * (laps + 1);
            events_[i].last += laps * lap;
        }
        left_ -= laps * lap;
    }

    void finish() {
        if (plays_ > 1) {
            merge_repeats(events_, first_event_);
        }
    }

private:
    std::vector<ClipEvent> unwanted_;
    Time step_;
    Time left_;
    std::vector<ClipEvent>& events_;
    bool wanted_;
    Report report_;
    std::size_t first_event_;
    std::size_t plays_ = 0;
};

} // namespace flipsheet
