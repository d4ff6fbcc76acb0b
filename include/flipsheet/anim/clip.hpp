#pragma once

#include <flipsheet/anim/time.hpp>
#include <flipsheet/core/export.hpp>

#include <cstdint>
#include <initializer_list>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace flipsheet {

// A *frame* is a number in a sheet. An *index* is a place in one clip's list of frames.

enum class Direction {
    forward,
    reverse,
    pingpong,         ///< There and back. The turning frame is shown once.
    pingpong_reverse, ///< The same, starting from the last frame.
};

/// Indices from `first` to `last`, both included.
struct IndexRange {
    int first = 0;
    int last = 0;
    friend bool operator==(const IndexRange&, const IndexRange&) = default;
};

/// Gives an event whenever playback enters the frame at `index`, even one of zero duration.
struct Marker {
    std::string name{};
    int index = 0;
    friend bool operator==(const Marker&, const Marker&) = default;
};

/// A named part of a clip, such as "invulnerable". Several may share a name.
struct Window {
    std::string name{};
    IndexRange range{};
    friend bool operator==(const Window&, const Window&) = default;
};

/// A `std::vector<Time>` that can be written with any `std::chrono` durations.
struct Durations : std::vector<Time> {
    Durations() = default;
    /// Takes a list such as `{100ms, 1s}`.
    Durations(std::initializer_list<AnyTime> times) : std::vector<Time>(times.begin(), times.end()) {}
    /// Converts each of a vector's durations to ticks.
    template <class Rep, class Period> Durations(const std::vector<std::chrono::duration<Rep, Period>>& times) {
        for (const auto time : times) {
            push_back(to_time(time));
        }
    }
};

/// The editable form of a `Clip`. Give exactly one of `durations`, `total` and `fps`.
struct ClipDesc {
    std::string name{};
    std::vector<int> frames{};
    Durations durations{}; ///< One for all frames, or one apiece. A frame of zero duration is skipped.
    AnyTime total{};       ///< Of one pass over `frames`, shared evenly.
    double fps = 0;
    Direction direction = Direction::forward;
    int repeat = 0; ///< Passes to play; 0 is endless. In ping-pong a pass goes one way.
    /// The part that repeats; by default all. What is played before it is an intro, and after it an outro.
    std::optional<IndexRange> loop{};
    std::vector<Marker> markers{};
    std::vector<Window> windows{};
};

struct ClipTimeline;

/// A validated animation. Copies are cheap, since they share their data until one of them is changed.
class FLIPSHEET_ANIM_API Clip {
public:
    /// Checks a description, and makes a clip of it. Throws `Error`, naming the clip, if it is empty, lasts no time or
    /// over 50 years, or has a value out of range.
    explicit Clip(ClipDesc desc);

    /// The description that the clip was made from, with its timing given as `durations`, one for each frame.
    [[nodiscard]] const ClipDesc& desc() const noexcept;
    /// The clip's name.
    [[nodiscard]] const std::string& name() const noexcept { return desc().name; }
    /// Whether the clip loops until it is released.
    [[nodiscard]] bool endless() const noexcept { return desc().repeat == 0; }
    /// The time until it finishes or, if it is endless, until it first loops.
    [[nodiscard]] Time length() const noexcept;

    /// A copy whose frames each last the nearest whole number of updates of a game that runs at `hz` a second. A frame
    /// lasts at least one, unless it lasted no time.
    [[nodiscard]] Clip snapped(int hz) const;

    /// Adds a marker. Throws `Error`, and changes nothing, if the clip does not have its index.
    void add_marker(Marker marker);
    /// Adds a window. Throws `Error`, and changes nothing, if the clip does not have its indices.
    void add_window(Window window);

private:
    friend struct ClipTimeline;
    ClipTimeline& own_timeline();
    std::shared_ptr<ClipTimeline> timeline_;
};

} // namespace flipsheet
