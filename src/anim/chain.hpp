#pragma once

#include <flipsheet/anim/sequence.hpp>

#include <algorithm>
#include <limits>

namespace flipsheet {

/// One step, spent on one clip after another. Sequences and state machines differ only in what comes next.
class Chain {
public:
    /// A moment in the step, to come back to.
    struct Mark {
        Time left;
        std::size_t events;
    };

    Chain(Time step, std::vector<ClipEvent>* events) noexcept
        : step_(step), left_(step), events_(events != nullptr ? *events : unwanted_), wanted_(events != nullptr),
          first_event_(events_.size()) {}

    /// Spends what is left on a clip. Returns whether that finished.
    bool play(const Clip& clip, ClipId id, Playhead& playhead) {
        const std::size_t first = events_.size();
        const Time elapsed = step_ - left_;
        left_ = advance(clip, playhead, left_, wanted_ ? &events_ : nullptr);
        for (std::size_t i = first; i < events_.size(); ++i) {
            events_[i].clip = id;
            events_[i].first += elapsed;
            events_[i].last += elapsed;
        }
        ++plays_;
        return playhead.finished && !playhead.fresh && !playhead.paused;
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

    /// Leaves one record for each clip, kind and marker.
    void finish() {
        if (plays_ < 2) {
            return;
        }
        const auto begin = events_.begin() + static_cast<std::ptrdiff_t>(first_event_);
        auto end = begin;
        for (auto event = begin; event != events_.end(); ++event) {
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
        events_.erase(end, events_.end());
    }

private:
    static constexpr std::int64_t max_count = std::numeric_limits<std::int64_t>::max();

    std::vector<ClipEvent> unwanted_;
    Time step_;
    Time left_;
    std::vector<ClipEvent>& events_;
    bool wanted_;
    std::size_t first_event_;
    std::size_t plays_ = 0;
};

} // namespace flipsheet
