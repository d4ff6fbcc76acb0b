#pragma once

#include "scene/playback/playback_columns.hpp"
#include "scene/tweens/track.hpp"

namespace flipsheet {

// Between the moments at which a segment starts or ends, an update needs only these columns, and not the `TweenList`.
// At such a moment the sprite *wakes*. The times here are whole ticks in doubles, which vector code can handle.

/// No sprite sleeps for longer, so that every sum of those times is exact.
inline constexpr std::int64_t longest_sleep = (std::int64_t{1} << 53U) - longest_tween;

struct TweenClock {
    std::int64_t sleep = 0; ///< From when its list was last brought up to date until it wakes.
    std::uint32_t list = 0; ///< In the pool of `TweenList`s; 0 unless the sprite is `flag::tweened`.
};

/// Where a track is on its curve, as a function of `column::tween_time`.
struct Progress {
    double zero = 0; ///< When the current pass is at the start of the curve: at its own start, or at its end.
    double pass = 1; ///< Negative while it goes backwards.

    /// The share of the curve's time. It is not between 0 and 1 if the pass is over.
    [[nodiscard]] float share_at(double time) const noexcept {
        return static_cast<float>(time - zero) / static_cast<float>(pass);
    }
    /// Goes to the pass that holds `time`.
    void move_on(double time, bool yoyo) noexcept;
};

/// Stands for a curve that is more than an `Ease`, and must be read from its segment.
inline constexpr auto segment_curve = static_cast<Ease>(static_cast<int>(Ease::in_out_bounce) + 1);

/// How a track gets from one end of its segment to the other.
struct Gait {
    std::uint16_t segment = 0;
    Ease ease = Ease::linear;
    bool yoyo = false;
};

template <std::size_t Count> struct Motion {
    std::array<float, Count> from{};
    std::array<float, Count> change{};

    [[nodiscard]] Lanes value_at(float eased) const noexcept {
        Lanes value{};
        for (std::size_t lane = 0; lane < Count; ++lane) {
            value[lane] = from[lane] + change[lane] * eased;
        }
        return value;
    }
};

namespace column {
inline constexpr Column<TweenClock> tween_clock{after_playback};
/// The sprite's own time, counted up to 0, when it wakes.
inline constexpr Column<double> tween_time{after_playback + 1};
/// A bit for the tag of each property whose `Progress`, `Gait` and `Motion` hold.
inline constexpr Column<std::uint32_t> moving{after_playback + 2};
template <class P> inline constexpr Column<Progress> progress{moving.index + 1 + 3 * P::tween_tag};
template <class P> inline constexpr Column<Gait> gait{progress<P>.index + 1};
template <class P> inline constexpr Column<Motion<P::lanes>> motion{progress<P>.index + 2};

static_assert(moving.index + 3 * tween_tag_count < limit && tween_tag_count <= 32);
} // namespace column

/// The own time of a tweened sprite since its list was last brought up to date.
inline std::int64_t time_slept(const SpriteStore& store, Location at) noexcept {
    return store.get(column::tween_clock, at).sleep + static_cast<std::int64_t>(store.get(column::tween_time, at));
}

/// A track that has begun, from now on.
struct TrackMotion {
    Progress progress; ///< Now is time 0.
    Gait gait;
    Motion<4> motion;
    std::int64_t lasts; ///< For how long that holds, at least 1.
};
TrackMotion motion_of(const TweenList& list, const Track& track) noexcept;
/// How far along from `from` to `to` a segment is, at a share of a pass.
float eased_share(const Segment& segment, float share) noexcept;

} // namespace flipsheet
