#include "anim/fixed.hpp"
#include "anim/timeline.hpp"

#include <flipsheet/anim/batch.hpp>

namespace flipsheet {
namespace {

/// Moves a playhead that runs forwards, and reaches no end, with no branch that depends on where it is. Returns its
/// frame; or -1, having changed nothing, if `advance` must do it. With `Quiet`, that is also so if it may pass an
/// event.
template <bool Quiet>
inline int run_forwards(const ClipTimeline& timeline, Playhead& playhead, std::uint64_t ticks) noexcept {
    constexpr std::uint64_t fastest = fixed::one << 10U;
    const auto rate = static_cast<std::uint64_t>(playhead.speed.raw());
    const auto from = static_cast<std::uint64_t>(playhead.position.count());
    const auto cycle_end = static_cast<std::uint64_t>(timeline.lead + timeline.cycle);
    if (playhead.paused || playhead.finished || playhead.fresh || rate - 1 >= fastest || from >= cycle_end)
        [[unlikely]] {
        return -1;
    }
    const std::uint64_t low = ticks * (rate % fixed::one) + playhead.fraction;
    const std::uint64_t unwrapped = from + ticks * (rate / fixed::one) + low / fixed::one;
    const bool wraps = (unwrapped >= cycle_end) & (timeline.cycles == forever) & !playhead.released;
    const std::uint64_t to = unwrapped - (static_cast<std::uint64_t>(timeline.cycle) & (0 - std::uint64_t{wraps}));
    if (to >= cycle_end) [[unlikely]] {
        return -1;
    }
    const std::size_t step = timeline.locate(static_cast<std::int64_t>(to), 1).step;
    if (Quiet && (wraps || (!timeline.marks.empty() && timeline.start_of(step) > playhead.position.count()))) {
        return -1;
    }
    playhead.position = Time{static_cast<std::int64_t>(to)};
    playhead.fraction = static_cast<std::uint32_t>(low);
    return timeline.steps[step].frame;
}

template <bool WithEvents>
void advance_all(std::span<const Clip> clips, PlayheadArrays arrays, Time step, std::vector<BatchEvent>* events) {
    const std::size_t count = arrays.playheads.size();
    const int first_clip = 0;
    int unwanted_frame = 0;
    arrays.clips = arrays.clips.size() >= count ? arrays.clips : Strided<const int>(&first_clip, count, 0);
    arrays.frames = arrays.frames.size() >= count ? arrays.frames : Strided<int>(&unwanted_frame, count, 0);
    const auto ticks = static_cast<std::uint64_t>(step.count());
    thread_local std::vector<ClipEvent> own_events; // Kept, so that a steady frame allocates nothing.
    for (std::size_t i = 0; i < count; ++i) {
        const auto number = static_cast<std::size_t>(arrays.clips[i]);
        if (number >= clips.size()) {
            continue;
        }
        Playhead& playhead = *reinterpret_cast<Playhead*>(arrays.playheads.address(i));
        int frame =
            ticks < fixed::one ? run_forwards<WithEvents>(ClipTimeline::of(clips[number]), playhead, ticks) : -1;
        if (frame < 0) [[unlikely]] {
            own_events.clear();
            advance(clips[number], playhead, step, WithEvents ? &own_events : nullptr);
            frame = frame_at(clips[number], playhead);
            for (const ClipEvent& event : own_events) {
                events->push_back({i, event});
            }
        }
        arrays.frames.set(i, frame);
    }
}

} // namespace

void advance_many(std::span<const Clip> clips, const PlayheadArrays& arrays, AnyTime step,
                  std::vector<BatchEvent>* events) {
    (events != nullptr ? advance_all<true> : advance_all<false>)(clips, arrays, step, events);
}

} // namespace flipsheet
