#pragma once

#include <flipsheet/scene/tween.hpp>

#include <span>
#include <vector>

namespace flipsheet {

/// What a tween can change.
enum class Property : std::uint8_t {
    position,
    scale,
    rotation,
    tint,
    opacity,
    flash,
    depth,
    height,
    custom_0,
    custom_1,
    custom_2,
    custom_3,
    letters,
    none,
};
inline constexpr std::size_t property_count = static_cast<std::size_t>(Property::none);

/// A property's value. Those of colours and opacity run from 0 to 255, and unused ones are 0.
using Lanes = std::array<float, 4>;

inline constexpr std::int64_t longest_tween = Time(std::chrono::days(100)).count();
inline constexpr std::int64_t never = max_time.count();
inline constexpr std::size_t most_segments = 65'536; ///< Of one sprite.
inline constexpr std::size_t most_tweens = 256;      ///< Of one sprite.

/// A stretch of time that may repeat, and may go there and back. A *pass* is one way.
struct Repetition {
    std::int64_t pass = 0;
    std::int32_t repeat = 1; ///< 0 is endless.
    bool yoyo = false;

    [[nodiscard]] bool is_single() const noexcept { return repeat == 1 && !yoyo; }
    [[nodiscard]] std::int64_t length() const noexcept { return repeat == 0 ? never : pass * repeat * (yoyo ? 2 : 1); }
    /// A single pass may also last for ever.
    [[nodiscard]] bool is_valid() const noexcept {
        return is_single() ? pass >= 0 && (pass <= longest_tween || pass == never)
                           : pass > 0 && repeat >= 0 && pass <= longest_tween / std::max(repeat, 1) / (yoyo ? 2 : 1);
    }
};

/// One step of a tween, for one property.
struct Segment {
    std::int64_t start = 0; ///< Within a pass of its track.
    Repetition timing{};
    Easing easing{};
    std::int32_t shakes = 0;
    bool relative = false;
    Lanes from{}; ///< Set when its track begins. `to` then becomes a target, if it was an amount.
    Lanes to{};

    [[nodiscard]] std::int64_t end() const noexcept { return std::min(start + timing.length(), never); }
    [[nodiscard]] const Lanes& last_value() const noexcept { return timing.yoyo || shakes > 0 ? from : to; }
};

/// All that one tween does to one property. From when it *begins*, at its first segment, its value is a function of
/// `elapsed` alone. Each tween also has a track for `Property::none`, which has no segments and ends with the tween.
struct Track {
    std::uint32_t tween = 0; ///< The number of its id.
    Property property = Property::none;
    bool begun = false;
    bool despawns = false; ///< This and `name` are for `Property::none`.
    NameId name{};
    std::uint32_t first_segment = 0;
    std::uint32_t segment_count = 0; ///< They are in order, and do not overlap.
    Repetition timing{};             ///< Of the whole tween.
    std::int64_t elapsed = 0;        ///< Less the time of the sprite's `TweenClock`.
};

/// The tweens of one sprite, from the oldest. No two tracks that have begun share a property.
struct TweenList {
    std::vector<Track> tracks;
    std::vector<Segment> segments;

    [[nodiscard]] std::span<const Segment> segments_of(const Track& track) const noexcept {
        return std::span(segments).subspan(track.first_segment, track.segment_count);
    }
    /// The `elapsed` at which a track begins or, if it has begun or has no property, ends.
    [[nodiscard]] std::int64_t next_time(const Track& track) const noexcept;
    [[nodiscard]] Lanes last_value(const Track& track) const noexcept;
    /// Whether a track's numbers are in their ranges, and agree with one another.
    [[nodiscard]] bool is_valid(const Track& track) const noexcept;

    /// Fixes the values of a track's segments, given the property's value now.
    void begin(Track& track, Lanes value) noexcept;
    void erase(std::size_t track);
    void append(const TweenList& other);
    void clear() noexcept {
        tracks.clear();
        segments.clear();
    }
};

/// Makes `list` hold the tracks of one tween, whose `Property::none` is the last. Returns what is wrong with it, if
/// anything is.
std::string_view make_tracks(std::span<const Tween> steps, int repeat, bool yoyo, TweenList& list);

} // namespace flipsheet
