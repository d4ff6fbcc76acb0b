#pragma once

#include "core/assert.hpp"

#include <flipsheet/anim/time.hpp>

#include <algorithm>
#include <cstdint>

// Products and quotients with 32 binary places, in 64-bit arithmetic alone. A rate is the size of a valid `Speed`,
// ticks are at most `max_ticks`, and results are limited to that.
namespace flipsheet::fixed {

inline constexpr std::uint64_t one = Speed::one;
inline constexpr std::uint64_t max_ticks = max_time.count();

/// The whole ticks of `ticks` × `rate` + `fraction`. What remains replaces `fraction`.
constexpr std::int64_t scale(std::int64_t ticks, std::uint64_t rate, std::uint32_t& fraction) noexcept {
    const auto count = static_cast<std::uint64_t>(ticks);
    const std::uint64_t whole = rate / one;
    const std::uint64_t part = rate % one;
    if (count >= one && whole > max_ticks / count) {
        return max_ticks;
    }
    const std::uint64_t low = count % one * part + fraction;
    fraction = static_cast<std::uint32_t>(low);
    return static_cast<std::int64_t>(std::min(count * whole + count / one * part + low / one, max_ticks));
}

struct Quotient {
    std::uint64_t whole;
    std::uint64_t remainder;
};

/// `value` × 2^32 / `divisor`, for a divisor from 1 to 2^62.
constexpr Quotient divide(std::uint64_t value, std::uint64_t divisor) noexcept {
    FLIPSHEET_ASSERT(divisor > 0 && divisor <= max_ticks);
    if (value < one) {
        return {value * one / divisor, value * one % divisor};
    }
    Quotient result{value / divisor, value % divisor};
    if (result.whole >= max_ticks / one) {
        return {2 * max_ticks, 0}; // Past the limit, whatever fraction is taken off.
    }
    for (int bit = 0; bit < 32; ++bit) {
        const std::uint64_t carry = 2 * result.remainder >= divisor ? 1 : 0;
        result = {2 * result.whole + carry, 2 * result.remainder - carry * divisor};
    }
    return result;
}

/// The inverse of `scale`: the fewest ticks in which a positive `rate` covers `distance`, with a head start of
/// `fraction` (at most `one`).
constexpr std::int64_t time_for(std::int64_t distance, std::uint64_t rate, std::uint64_t fraction) noexcept {
    if (distance <= 0) {
        return 0;
    }
    if (rate == one) {
        return std::min(distance - static_cast<std::int64_t>(fraction / one), max_time.count());
    }
    const auto [whole, remainder] = divide(static_cast<std::uint64_t>(distance), rate);
    const std::uint64_t ticks = remainder > fraction ? whole + 1 : whole - (fraction - remainder) / rate;
    return static_cast<std::int64_t>(std::min(ticks, max_ticks));
}

} // namespace flipsheet::fixed
