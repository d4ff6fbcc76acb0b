#pragma once

#include "scene/playback/playback_columns.hpp"
#include "scene/tweens/track.hpp"

namespace flipsheet {

// Between the moments at which a segment starts or ends, an update needs only these columns, and not the `TweenList`.

/// Times are whole ticks, which the loops convert more quickly from a double.
struct TweenClock {
    double time = 0;          ///< The sprite's own time since its list was last brought up to date.
    double wake = 0;          ///< The `time` at which that must be done again.
    std::uint32_t list = 0;   ///< In the pool of `TweenList`s; 0 unless the sprite is `flag::tweened`.
    std::uint32_t moving = 0; ///< A bit for each property whose `Motion` holds.
};

/// How a track's value depends on the time of the `TweenClock`, until that wakes.
template <std::size_t Count> struct Motion {
    double origin = 0; ///< When the current pass began.
    double pass = 1;
    std::uint32_t segment = 0;
    Ease ease = Ease::linear;
    bool needs_segment = false; ///< Its curve is not just `ease`.
    bool backward = false;
    bool yoyo = false;
    std::array<float, Count> from{};
    std::array<float, Count> to{};

    /// The share of its curve's time. It moves on to the pass that holds `time`, which never goes back.
    float share_at(double time) noexcept {
        if (time - origin >= pass) [[unlikely]] {
            const std::int64_t passes = static_cast<std::int64_t>(time - origin) / static_cast<std::int64_t>(pass);
            origin += static_cast<double>(passes) * pass;
            backward ^= yoyo && passes % 2 == 1;
        }
        // This is the time into the pass, or what is left of it. It has no branch, since either is as likely.
        const double way = std::abs(time - origin - static_cast<double>(backward) * pass);
        return static_cast<float>(way) / static_cast<float>(pass);
    }
    [[nodiscard]] Lanes value_at(float eased) const noexcept {
        Lanes value{};
        for (std::size_t lane = 0; lane < Count; ++lane) {
            value[lane] = from[lane] + (to[lane] - from[lane]) * eased;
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
