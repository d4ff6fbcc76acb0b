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

/// The ticks of one pass, which are negative while it goes backwards. A share needs only the nearest float to them.
struct Pass {
    float rounded = 1;
    std::int32_t rest = 0;

    static constexpr Pass of(std::int64_t ticks) noexcept {
        const auto rounded = static_cast<float>(ticks);
        return {rounded, static_cast<std::int32_t>(ticks - static_cast<std::int64_t>(rounded))};
    }
    [[nodiscard]] double ticks() const noexcept { return static_cast<double>(rounded) + rest; }
};

/// The share of a curve's time that has gone, some ticks after its start. It is not between 0 and 1 if the pass is
/// over.
inline float share_of(const Pass& pass, double since_start) noexcept {
    return static_cast<float>(since_start) / pass.rounded;
}
/// Goes to the pass that holds `time`. `zero` is as in `column::zero`.
void move_on(double& zero, Pass& pass, double time, bool yoyo) noexcept;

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
/// A bit for the tag of each property for which the next four columns hold.
inline constexpr Column<std::uint32_t> moving{after_playback + 2};
/// The `tween_time` at which the current pass is at the start of the curve: at its own start, or at its end.
template <class P> inline constexpr Column<double> zero{moving.index + 1 + 4 * P::tween_tag};
template <class P> inline constexpr Column<Pass> pass{zero<P>.index + 1};
template <class P> inline constexpr Column<Gait> gait{zero<P>.index + 2};
template <class P> inline constexpr Column<Motion<P::lanes>> motion{zero<P>.index + 3};

static_assert(moving.index + 4 * tween_tag_count < limit && tween_tag_count <= 32);
} // namespace column

/// The own time of a tweened sprite since its list was last brought up to date.
inline std::int64_t time_slept(const SpriteStore& store, Location at) noexcept {
    return store.get(column::tween_clock, at).sleep + static_cast<std::int64_t>(store.get(column::tween_time, at));
}

/// A track that has begun, from now on.
struct TrackMotion {
    double zero; ///< Now is time 0.
    Pass pass;
    Gait gait;
    Motion<4> motion;
    std::int64_t lasts; ///< For how long that holds, at least 1.
};
TrackMotion motion_of(const TweenList& list, const Track& track) noexcept;
/// How far along from `from` to `to` a segment is, at a share of a pass.
float eased_share(const Segment& segment, float share) noexcept;

} // namespace flipsheet
