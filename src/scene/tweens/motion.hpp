#pragma once

#include "scene/playback/playback_columns.hpp"
#include "scene/tweens/track.hpp"

namespace flipsheet {

// Between the moments at which a segment starts or ends, an update needs only these columns, and not the `TweenList`.

struct TweenClock {
    std::int64_t time = 0;    ///< The sprite's own time since its list was last brought up to date.
    std::int64_t wake = 0;    ///< The `time` at which that must be done again.
    std::uint32_t list = 0;   ///< In the pool of `TweenList`s; 0 unless the sprite is `flag::tweened`.
    std::uint32_t moving = 0; ///< A bit for each property whose `Motion` holds.
};

/// Stands for a curve that is more than an `Ease`, and must be read from its segment.
inline constexpr auto segment_curve = static_cast<Ease>(static_cast<int>(Ease::in_out_bounce) + 1);

/// Where a track is on its curve, as a function of the time of the `TweenClock`, until that wakes.
struct Progress {
    std::int64_t zero = 0; ///< When the current pass is at the start of the curve: at its own start, or at its end.
    std::int64_t pass = 1; ///< Negative while it goes backwards.
    float divisor = 1;     ///< The same, rounded.
    std::uint16_t segment = 0;
    Ease ease = Ease::linear;
    bool yoyo = false;

    /// Over `divisor`, this is the share of the curve's time. It moves on to the pass that holds `time`.
    float ticks_at(std::int64_t time) noexcept {
        // The pass is over when both its ends are behind. Two comparisons would be a branch that yoyos mispredict.
        if (((time - zero) | (time - zero - pass)) >= 0) [[unlikely]] {
            move_on(time);
        }
        return static_cast<float>(time - zero);
    }
    void move_on(std::int64_t time) noexcept;
};

template <std::size_t Count> struct Motion {
    Progress progress{};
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

constexpr std::size_t lane_count(Property property) noexcept {
    switch (property) {
    case Property::position:
    case Property::scale: return 2;
    case Property::tint: return 3;
    case Property::flash: return 4;
    default: return 1;
    }
}

namespace column {
inline constexpr Column<TweenClock> tween_clock{signals.index + 1};
template <Property P>
inline constexpr Column<Motion<lane_count(P)>> motion{tween_clock.index + 1 + static_cast<int>(P)};

static_assert(tween_clock.index + property_count < limit);
} // namespace column

/// Calls `visit(constant)`, whose `value` is the property, so that it can be a template argument.
template <class Visit> void with_property(Property property, Visit visit) {
    [&]<std::size_t... Number>(std::index_sequence<Number...>) {
        ((static_cast<std::size_t>(property) == Number
              ? visit(std::integral_constant<Property, static_cast<Property>(Number)>())
              : void()),
         ...);
    }
    (std::make_index_sequence<property_count>());
}

/// A track that has begun, from now on.
struct TrackMotion {
    Motion<4> motion;
    std::int64_t lasts; ///< For how long that holds, at least 1.
};
TrackMotion motion_of(const TweenList& list, const Track& track) noexcept;
/// How far along from `from` to `to` a segment is, at a share of a pass.
float eased_share(const Segment& segment, float share) noexcept;

} // namespace flipsheet
