#pragma once

#include <flipsheet/anim/playhead.hpp>
#include <flipsheet/core/strided.hpp>

#include <span>
#include <vector>

namespace flipsheet {

/// The playheads of a host's own entities, and where their frames go.
struct PlayheadArrays {
    Strided<Playhead> playheads{};
    /// The place of each one's clip in the list of clips. If this is shorter than `playheads`, all play the first clip.
    /// A playhead whose clip does not exist is left as it is, and so is its frame.
    Strided<const int> clips{};
    Strided<int> frames{}; ///< Gets each one's `frame_at`, unless it is shorter than `playheads`.
};

struct BatchEvent {
    std::size_t playhead = 0; ///< Its place in the arrays.
    ClipEvent event{};
    friend bool operator==(const BatchEvent&, const BatchEvent&) = default;
};

/// Lets `step` pass for each playhead, and writes the frame that each then shows. The result is that of `advance` and
/// `frame_at`, but comes many times faster. Appends to `events`, if given.
FLIPSHEET_ANIM_API void advance_many(std::span<const Clip> clips, const PlayheadArrays& arrays, AnyTime step,
                                     std::vector<BatchEvent>* events = nullptr);

} // namespace flipsheet
