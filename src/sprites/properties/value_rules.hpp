#pragma once

#include "math/color.hpp"

#include <flipsheet/sprites/inherit.hpp>

#include <algorithm>
#include <cmath>
#include <limits>

// What the table of properties needs of the types of their values.
namespace flipsheet {

template <class Value> constexpr bool is_finite(const Value&) noexcept { return true; }
inline bool is_finite(float value) noexcept { return std::isfinite(value); }
inline bool is_finite(Vec2 value) noexcept { return std::isfinite(value.x) && std::isfinite(value.y); }

/// A value as it is stored. A negative zero becomes positive, since a snapshot leaves out default values.
template <class Value> constexpr Value canonical(const Value& value) noexcept { return value; }
inline float canonical(float value) noexcept { return value + 0.0F; }
inline Vec2 canonical(Vec2 value) noexcept { return value + Vec2{}; }

/// The nearest finite number, for a sum or a product that may have overflowed.
inline float limited(float value) noexcept {
    return std::clamp(value, std::numeric_limits<float>::lowest(), std::numeric_limits<float>::max());
}

constexpr bool has_any(Inherit set, Inherit wanted) noexcept { return (set & wanted) != Inherit::none; }

/// One of the numbers that a value consists of, which are called its *lanes*.
template <std::size_t Lane> constexpr auto& lane_of(auto& value) noexcept {
    using Value = std::remove_cvref_t<decltype(value)>;
    if constexpr (std::is_same_v<Value, Color>) {
        return value.*std::array{&Color::r, &Color::g, &Color::b, &Color::a}[Lane];
    } else if constexpr (std::is_same_v<Value, Vec2>) {
        return Lane == 0 ? value.x : value.y;
    } else {
        return value;
    }
}

} // namespace flipsheet
