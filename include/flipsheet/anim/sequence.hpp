#pragma once

#include <flipsheet/anim/playhead.hpp>

#include <cstddef>
#include <functional>
#include <span>
#include <vector>

namespace flipsheet {

/// Finds the clip behind an id. Without a `Scene`, ids are the caller's own numbers, such as `ClipId{3, 1}`.
using ClipLookup = std::function<const Clip&(ClipId)>;

/// A clip that waits for its turn.
struct Cue {
    ClipId clip{};
    Speed speed{};     ///< Negative plays it from its end to its start.
    bool once = false; ///< Releases an endless clip even if it is the last.
    friend bool operator==(const Cue&, const Cue&) = default;
};

/// Advances `playhead` through the clip `current` and on through `queue`, carrying leftover time across. A clip
/// with another behind it is released, so an endless one ends with its loop. Updates `current`, appends one event
/// record per clip, kind and marker, and returns how many cues it took from the front of the queue.
FLIPSHEET_ANIM_API std::size_t advance(const ClipLookup& clips, ClipId& current, std::span<const Cue> queue,
                                       Playhead& playhead, AnyTime step, std::vector<ClipEvent>* events = nullptr,
                                       Report report = Report::usual);

} // namespace flipsheet
