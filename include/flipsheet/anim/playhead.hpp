#pragma once

#include <flipsheet/anim/clip.hpp>
#include <flipsheet/core/id.hpp>

#include <cstdint>
#include <string_view>
#include <vector>

namespace flipsheet {

/// Where one player is in a clip. A plain value: copy it, store it, send it. Use it with the clip that started it.
/// Set `speed` and `paused` freely, and leave the rest to the functions below.
struct Playhead {
    Time position{}; ///< Clip time from the start. An endless clip takes it back at each loop.
    Speed speed{};
    std::uint32_t fraction = 0; ///< The part of a tick beyond `position`, in 1/2^32.
    bool paused = false;
    bool finished = false; ///< It ran into an end, and holds that frame until it moves away from it.
    bool released = false; ///< It will leave the loop instead of repeating it.
    bool fresh = true;     ///< A marker or an end at exactly this position is still to be reported.

    friend bool operator==(const Playhead&, const Playhead&) = default;
};

enum class EventKind : std::uint8_t {
    looped,   ///< The repeating part began again. In ping-pong, once for there and back.
    marker,   ///< Playback entered a frame that has a marker.
    finished, ///< Playback ran into an end.
    // The next three are reported only on request: see `Report`.
    window_closed,  ///< Playback left a window, or the clip was replaced while it was in one.
    state_entered,  ///< A machine entered a state, or began its current one again.
    window_opened,  ///< Playback entered a window, or a clip began in one.
    tween_finished, ///< A tween of a `Scene` reached its end.
};

/// Which events an `advance` gives.
enum class Report : std::uint8_t {
    usual, ///< Loops, markers and ends.
    /// Also each window that opens or closes, and each state that is entered, within the step. Windows that share a
    /// name count as one.
    states,
};

/// Every occurrence of one thing within one step.
struct ClipEvent {
    EventKind kind{};
    /// The place in the clip's `markers` or `windows`, or in the machine's `states`, for those kinds.
    int marker = -1;
    ClipId clip{};          ///< Set by sequences and state machines, which play several.
    std::int64_t count = 0; ///< At least 1.
    Time first{};           ///< From the start of the step.
    Time last{};

    friend bool operator==(const ClipEvent&, const ClipEvent&) = default;
};

/// A moment within a frame, for art that moves on between one frame and the next, as a skeleton does.
struct FramePlace {
    int frame = 0;
    double share = 0; ///< Of the way from the frame's own moment to that of the next in its sheet, from 0 to 1.
    friend bool operator==(const FramePlace&, const FramePlace&) = default;
};

/// A playhead that is `offset` of clip time after the clip's start; or, at a negative speed, before its end.
FLIPSHEET_ANIM_API Playhead start(const Clip& clip, Speed speed = {}, AnyTime offset = {}) noexcept;

/// Moves a playhead on by `step`, at a cost that does not depend on its length. Any split of a step gives the same
/// playhead and event counts; a negative step is ignored. Appends to `events`, if given, in order of first time.
/// Returns the part of the step that was left after the clip had finished.
FLIPSHEET_ANIM_API Time advance(const Clip& clip, Playhead& playhead, AnyTime step,
                                std::vector<ClipEvent>* events = nullptr, Report report = Report::usual);

/// The frame that a clip shows `time` after its start, at normal speed. At the exact moment when one frame ends, the
/// next is shown.
FLIPSHEET_ANIM_API int frame_at(const Clip& clip, AnyTime time) noexcept;
/// The number, within its sheet, of the frame that a playhead shows.
FLIPSHEET_ANIM_API int frame_at(const Clip& clip, const Playhead& playhead) noexcept;
/// The place, in the clip's list of frames, of the frame that a playhead shows.
FLIPSHEET_ANIM_API int index_at(const Clip& clip, const Playhead& playhead) noexcept;
/// The moment within a frame that a playhead shows. It runs backwards wherever the clip's direction does.
FLIPSHEET_ANIM_API FramePlace place_at(const Clip& clip, const Playhead& playhead) noexcept;
/// How far a playhead is through the clip's `length`, from 0 to 1. Once it is released, the whole is the intro, one
/// loop and the outro.
FLIPSHEET_ANIM_API double progress(const Clip& clip, const Playhead& playhead) noexcept;
/// Whether a playhead is within a window of that name. A *window* is a named range of the clip's frames.
FLIPSHEET_ANIM_API bool in_window(const Clip& clip, const Playhead& playhead, std::string_view window) noexcept;
/// The longest that the caller can sleep: no frame changes and no event comes sooner. `max_time` if none will.
FLIPSHEET_ANIM_API Time time_to_change(const Clip& clip, const Playhead& playhead) noexcept;

/// Jumps to a clip time, wrapped or limited to the clip. Nothing on the way is reported.
FLIPSHEET_ANIM_API void seek(const Clip& clip, Playhead& playhead, AnyTime time) noexcept;
/// Jumps to the first showing of the frame at `index`, releasing the clip if that is in its outro.
/// Ignored if the index is out of range or skipped.
FLIPSHEET_ANIM_API void seek_index(const Clip& clip, Playhead& playhead, int index) noexcept;
/// Jumps `count` frames on, or back if negative, in the order of playing.
FLIPSHEET_ANIM_API void step_frames(const Clip& clip, Playhead& playhead, int count) noexcept;
/// Makes the current loop the last, so that the outro plays and the clip finishes.
FLIPSHEET_ANIM_API void release(const Clip& clip, Playhead& playhead) noexcept;
/// The playhead of `to` that is as far through its intro, loop or outro as `playhead` is through that of `from`.
FLIPSHEET_ANIM_API Playhead rephase(const Clip& from, const Clip& to, Playhead playhead) noexcept;

/// The speed at which the clip shows `fps` frames a second on average.
FLIPSHEET_ANIM_API Speed speed_for_fps(const Clip& clip, double fps) noexcept;
/// The speed at which the clip's `length` takes `time`. Not valid unless that is positive.
FLIPSHEET_ANIM_API Speed speed_for_length(const Clip& clip, AnyTime time) noexcept;
/// A time within the clip's `length`, to start a playhead at. Seeds are scattered evenly over the clip, and each gives
/// the same time on every platform.
FLIPSHEET_ANIM_API Time random_phase(const Clip& clip, std::uint64_t seed) noexcept;

} // namespace flipsheet
