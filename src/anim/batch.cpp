#include "anim/fixed.hpp"
#include "anim/timeline.hpp"
#include "core/memory.hpp"

#include <flipsheet/anim/batch.hpp>

namespace flipsheet {
namespace {

/// What it takes to move playheads forwards through one clip, copied so that a loop can keep it in registers.
class ForwardRun {
public:
    explicit ForwardRun(const ClipTimeline& timeline) noexcept
        : timeline_(timeline), steps_(timeline.steps.data()),
          bins_(timeline.step_of_bin.empty() ? nullptr : timeline.step_of_bin.data()),
          cycle_end_(static_cast<std::uint64_t>(timeline.lead + timeline.cycle)),
          loop_(timeline.cycles == forever ? static_cast<std::uint64_t>(timeline.cycle) : 0),
          bin_shift_(timeline.bin_shift) {}

    /// Moves a playhead that runs forwards, and reaches no end, with no branch that depends on where it is. Returns its
    /// frame; or -1, having changed nothing, if `advance` must do it. With `Quiet`, that is also so if it may pass an
    /// event.
    template <bool Quiet> int move(Playhead& playhead, std::uint64_t ticks) const noexcept {
        constexpr std::uint64_t fastest = fixed::one << 10U;
        static_assert(offsetof(Playhead, fresh) == offsetof(Playhead, paused) + 3, "its four flags are read as one");
        std::uint32_t flags = 0;
        std::memcpy(&flags, reinterpret_cast<const std::byte*>(&playhead) + offsetof(Playhead, paused), sizeof flags);
        const auto rate = static_cast<std::uint64_t>(playhead.speed.raw());
        const auto from = static_cast<std::uint64_t>(playhead.position.count());
        if (flags != 0 || from >= cycle_end_) [[unlikely]] {
            return -1;
        }
        std::uint64_t low = playhead.fraction;
        std::uint64_t unwrapped = from + ticks;
        if (rate != fixed::one) {
            if (rate - 1 >= fastest) [[unlikely]] {
                return -1;
            }
            low += ticks * (rate % fixed::one);
            unwrapped = from + ticks * (rate / fixed::one) + low / fixed::one;
        }
        const bool wraps = unwrapped >= cycle_end_;
        const std::uint64_t to = unwrapped - (loop_ & (0 - std::uint64_t{wraps}));
        if (to >= cycle_end_) [[unlikely]] {
            return -1;
        }
        const std::size_t step = step_at(static_cast<std::int64_t>(to));
        if (Quiet && (wraps || (!timeline_.marks.empty() && timeline_.start_of(step) > playhead.position.count()))) {
            return -1;
        }
        playhead.position = Time{static_cast<std::int64_t>(to)};
        playhead.fraction = static_cast<std::uint32_t>(low);
        return steps_[step].frame;
    }

private:
    /// `time` is before the end of the first cycle.
    [[nodiscard]] std::size_t step_at(std::int64_t time) const noexcept {
        if (bins_ == nullptr) [[unlikely]] {
            return timeline_.locate(time, 1).step;
        }
        const std::size_t step = bins_[time >> bin_shift_];
        return step + (steps_[step].end <= time ? 1 : 0);
    }

    const ClipTimeline& timeline_;
    const ClipTimeline::Step* steps_;
    const std::uint32_t* bins_;
    std::uint64_t cycle_end_;
    std::uint64_t loop_; ///< What to take off at the end of the cycle; 0 unless it repeats for ever.
    unsigned bin_shift_;
};

/// Returns the frame.
int advance_one(const Clip& clip, Playhead& playhead, Time step, std::size_t place, std::vector<BatchEvent>* events) {
    thread_local std::vector<ClipEvent> own_events; // Kept, so that a steady frame allocates nothing.
    own_events.clear();
    advance(clip, playhead, step, events != nullptr ? &own_events : nullptr);
    for (std::size_t i = 0; events != nullptr && i < own_events.size(); ++i) {
        events->push_back({place, own_events[i]});
    }
    return frame_at(clip, playhead);
}

/// Moves playheads from `first` on, and returns the place of the first that `move` cannot.
template <class Move> std::size_t run_forwards(PlayheadArrays arrays, std::size_t first, Move move) noexcept {
    for (; first < arrays.playheads.size(); ++first) {
        prefetch_beyond(arrays.playheads.address(first), 2048);
        const int frame = move(first, *reinterpret_cast<Playhead*>(arrays.playheads.address(first)));
        if (frame < 0) [[unlikely]] {
            break;
        }
        arrays.frames.set(first, frame);
    }
    return first;
}

template <bool WithEvents>
void advance_all(std::span<const Clip> clips, PlayheadArrays arrays, Time step, std::vector<BatchEvent>* events) {
    const std::size_t count = arrays.playheads.size();
    const bool one_clip = arrays.clips.size() < count;
    int unwanted_frame = 0;
    arrays.frames = arrays.frames.size() >= count ? arrays.frames : Strided<int>(&unwanted_frame, count, 0);
    const auto ticks = static_cast<std::uint64_t>(step.count());
    const auto in_first_clip = [ticks, run = ForwardRun(ClipTimeline::of(clips[0]))](std::size_t, Playhead& playhead) {
        return run.template move<WithEvents>(playhead, ticks);
    };
    const auto in_own_clip = [ticks, clips, numbers = arrays.clips](std::size_t i, Playhead& playhead) {
        const auto number = static_cast<std::size_t>(numbers[i]);
        return number < clips.size() ? ForwardRun(ClipTimeline::of(clips[number])).move<WithEvents>(playhead, ticks)
                                     : -1;
    };
    for (std::size_t i = 0; i < count; ++i) {
        if (ticks < fixed::one) {
            i = one_clip ? run_forwards(arrays, i, in_first_clip) : run_forwards(arrays, i, in_own_clip);
        }
        if (const auto number = static_cast<std::size_t>(one_clip || i == count ? 0 : arrays.clips[i]);
            i < count && number < clips.size()) {
            arrays.frames.set(i, advance_one(clips[number], *reinterpret_cast<Playhead*>(arrays.playheads.address(i)),
                                             step, i, events));
        }
    }
}

} // namespace

void advance_many(std::span<const Clip> clips, const PlayheadArrays& arrays, AnyTime step,
                  std::vector<BatchEvent>* events) {
    if (!clips.empty()) {
        (events != nullptr ? advance_all<true> : advance_all<false>)(clips, arrays, step, events);
    }
}

} // namespace flipsheet
