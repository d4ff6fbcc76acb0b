#pragma once

#include <flipsheet/core/export.hpp>

#include <chrono>
#include <cstdint>
#include <ratio>
#include <type_traits>

namespace flipsheet {

/// Ticks of 1/705,600,000 s, in which a millisecond and a frame at 24, 30, 60, 120 or 144 Hz are all whole.
using Time = std::chrono::duration<std::int64_t, std::ratio<1, 705'600'000>>;

/// The longest step, about 207 years. Anything longer counts as this.
inline constexpr Time max_time{std::int64_t{1} << 62};

/// Converts a duration to the nearest tick, within ±`max_time`. NaN and the infinities become `-max_time`, which every
/// function ignores or refuses as it does any negative time.
template <class Rep, class Period> constexpr Time to_time(std::chrono::duration<Rep, Period> duration) noexcept {
    using Ticks = std::ratio_divide<Period, Time::period>;
    const auto count = static_cast<double>(duration.count());
    const double ticks = count * Ticks::num / Ticks::den;
    const auto limit = static_cast<double>(max_time.count());
    if (!(ticks > -limit && ticks < limit)) {
        return count > 0 && count * 0.5 < count ? max_time : -max_time;
    }
    if constexpr (std::is_floating_point_v<Rep>) {
        const auto whole = static_cast<std::int64_t>(ticks);
        const auto rest = ticks - static_cast<double>(whole);
        return Time{whole + (rest >= 0.5 ? 1 : 0) - (rest <= -0.5 ? 1 : 0)};
    } else {
        const auto whole = static_cast<std::int64_t>(duration.count());
        const std::int64_t rest = whole % Ticks::den * Ticks::num;
        return Time{whole / Ticks::den * Ticks::num + (rest + (rest < 0 ? -Ticks::den : Ticks::den) / 2) / Ticks::den};
    }
}

/// A `Time` that any `std::chrono` duration converts to, through `to_time`. For parameters and descriptions.
struct AnyTime : Time {
    /// No time.
    constexpr AnyTime() noexcept : Time(0) {}
    /// Takes a time in ticks, limited to `max_time`.
    constexpr AnyTime(Time time) noexcept : Time(time > max_time ? max_time : time) {}
    /// Converts any duration to the nearest tick.
    template <class Rep, class Period>
    constexpr AnyTime(std::chrono::duration<Rep, Period> time) noexcept : Time(to_time(time)) {}
};

/// A multiple of normal speed, in fixed point with 32 binary places. Negative plays backwards.
class Speed {
public:
    static constexpr std::int64_t one = std::int64_t{1} << 32;
    static constexpr std::int64_t limit = one << 20;

    constexpr Speed() noexcept = default;
    /// Takes a multiple of normal speed. It is rounded away from zero, so that no frame comes late, and is limited to
    /// ±2^20. NaN gives a speed that is not `valid`.
    constexpr Speed(double factor) noexcept : raw_(to_raw(factor * static_cast<double>(one))) {}

    /// The speed whose fixed-point number is `raw`, in which `one` is normal speed.
    static constexpr Speed from_raw(std::int64_t raw) noexcept {
        Speed speed;
        speed.raw_ = raw;
        return speed;
    }

    /// The speed as a fixed-point number, in which `one` is normal speed.
    [[nodiscard]] constexpr std::int64_t raw() const noexcept { return raw_; }
    /// The speed as a multiple of normal speed.
    [[nodiscard]] constexpr double factor() const noexcept { return static_cast<double>(raw_) / one; }
    /// Whether the speed is a number within its limits. Nothing moves at one that is not, and setters ignore it.
    [[nodiscard]] constexpr bool valid() const noexcept { return raw_ >= -limit && raw_ <= limit; }

    /// The same speed in the other direction.
    constexpr Speed operator-() const noexcept { return valid() ? from_raw(-raw_) : *this; }
    friend constexpr bool operator==(Speed, Speed) = default;

private:
    static constexpr std::int64_t to_raw(double scaled) noexcept {
        if (scaled > -limit && scaled < limit) {
            const auto whole = static_cast<std::int64_t>(scaled);
            const auto rest = scaled - static_cast<double>(whole);
            return whole + (rest > 0 ? 1 : 0) - (rest < 0 ? 1 : 0);
        }
        if (scaled > 0) {
            return limit;
        }
        return scaled < 0 ? -limit : limit + 1;
    }

    std::int64_t raw_ = one;
};

/// Turns the steps of an outer time into those of an inner one: a pause menu, slow motion, hit-stop.
struct FLIPSHEET_ANIM_API Clock {
    Speed scale{};              ///< Zero or more.
    Time hold{};                ///< Outer time still to be swallowed before inner time runs again.
    std::uint32_t fraction = 0; ///< The part of an inner tick that has passed, in 1/2^32.
    bool paused = false;        ///< Stops `hold` from running down, too.

    /// Lets `step` of outer time pass, and returns the inner time that passed.
    Time tick(AnyTime step) noexcept;
    /// The shortest step for which `tick` would return at least `inner`; `max_time` if there is none.
    [[nodiscard]] Time time_for(Time inner) const noexcept;

    friend bool operator==(const Clock&, const Clock&) = default;
};

} // namespace flipsheet
