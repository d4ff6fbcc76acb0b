#pragma once

#include "sprites/properties/properties.hpp"

#include <flipsheet/core/name.hpp>
#include <flipsheet/scene/tween.hpp>

#include <span>
#include <vector>

namespace flipsheet {

/// The `tween_tag` of a property.
using TweenTag = std::uint8_t;
/// It stands for no property, in the track that ends with its tween.
inline constexpr TweenTag end_tag = 13;
/// One more than the greatest.
inline constexpr std::size_t tween_tag_count = [] {
    int most = end_tag;
    property::Tweened::for_each([&]<class P>(P) { most = std::max(most, P::tween_tag); });
    return static_cast<std::size_t>(most) + 1;
}();

/// Calls `visit(row)` for the property that has a tag, if any has.
void with_property(TweenTag tag, auto visit) {
    property::Tweened::for_each([&]<class P>(P row) {
        static_assert(P::tween_tag != end_tag);
        if constexpr (P::tween_tag >= 0) {
            tag == P::tween_tag ? visit(row) : void();
        }
    });
}

constexpr bool is_shake(TweenTag tag) noexcept {
    bool found = false;
    property::Tweened::for_each([&]<class P>(P) {
        found |= tag == P::tween_tag && requires { typename P::Shaken; };
    });
    return found;
}

/// A property's value. Those of colours and opacity run from 0 to 255, and unused ones are 0.
using Lanes = std::array<float, 4>;

/// The lanes of a value that a tween of that property changes.
template <class P> Lanes lanes_of(const auto& value) noexcept {
    return [&]<std::size_t... Lane>(std::index_sequence<Lane...>) {
        return Lanes{static_cast<float>(lane_of<P::first_lane + Lane>(value))...};
    }
    (std::make_index_sequence<P::lanes>());
}

template <class P> void assign_lanes(typename P::Value& value, const Lanes& lanes) noexcept {
    const auto assign = []<class Number>(Number& number, float lane) {
        if constexpr (std::is_same_v<Number, float>) {
            number = canonical(lane);
        } else {
            number = static_cast<Number>(
                std::clamp(static_cast<int>(std::min(std::max(lane, -1.0F), 256.0F) * 2 + 1) / 2, 0, 255));
        }
    };
    [&]<std::size_t... Lane>(std::index_sequence<Lane...>) {
        (assign(lane_of<P::first_lane + Lane>(value), lanes[Lane]), ...);
    }
    (std::make_index_sequence<P::lanes>());
}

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
    [[nodiscard]] bool returns() const noexcept { return timing.yoyo || shakes > 0; }
    [[nodiscard]] const Lanes& last_value() const noexcept { return returns() ? from : to; }
};

/// All that one tween does to one property. From when it *begins*, at its first segment, its value is a function of
/// `elapsed` alone. Each tween also has a track with `end_tag`, which has no segments and ends with the tween.
struct Track {
    std::uint32_t tween = 0; ///< The number of its id.
    TweenTag property = end_tag;
    bool begun = false;
    bool despawns = false; ///< This and `name` are for the track with `end_tag`.
    NameId name{};
    std::uint32_t first_segment = 0;
    std::uint32_t segment_count = 0; ///< They are in order, and do not overlap.
    Repetition timing{};             ///< Of the whole tween.
    std::int64_t elapsed = 0;        ///< Less the sprite's `time_slept`.
    /// Where its very first pass starts, if that is not at rest, since it has interrupted a track that would return.
    std::optional<Lanes> start{};
    bool is_implied = false; ///< It is of the opacity, which was given only as the alpha of a tint.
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

    /// The value that a track which has begun is now away from, and would return to; nothing if it would not.
    [[nodiscard]] std::optional<Lanes> resting_value(const Track& track) const noexcept;
    /// Whether a track that has begun adds to whatever the game sets.
    [[nodiscard]] bool adds(const Track& track) const noexcept;
    /// Whether a track that is about to begin leaves its property to one that is running, as a flash does to a fade.
    [[nodiscard]] bool yields(const Track& track, const Track& running) const noexcept;

    /// Fixes the values of a track's segments, given the property's value now and at rest.
    void begin(Track& track, Lanes value, Lanes rest) noexcept;
    /// Moves all the values of a track that has begun.
    void shift(Track& track, const Lanes& by) noexcept;
    void erase(std::size_t track);
    void append(const TweenList& other);
    void clear() noexcept {
        tracks.clear();
        segments.clear();
    }
};

/// Makes `list` hold the tracks of one tween, with that of its end as the last. Returns what is wrong with it, if
/// anything is.
std::string_view make_tracks(std::span<const Tween> steps, int repeat, bool yoyo, TweenList& list);

} // namespace flipsheet
