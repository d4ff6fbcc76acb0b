#pragma once

// Values that both formats of map write alike.

#include "import/parse/tree.hpp"

#include <flipsheet/sheet/properties.hpp>

namespace flipsheet::formats {

/// A position or a size in pixels, small enough that sums of them are safe.
float map_length(const Value& value, float fallback = 0);
/// The same for a whole number, of at least `least`. Without a fallback it must be there.
int map_integer(const Value& value, int least, std::optional<int> fallback = {});
inline constexpr int any_sign = -(1 << 24);
/// From 0 to 1, and by default 1.
float map_opacity(const Value& value);
/// #RRGGBB or #AARRGGBB, with or without the #. Nothing if it is missing or empty.
std::optional<Color> map_color(const Value& value);
/// Any JSON, with the kinds that its values have there.
Property plain_property(const Value& value);

} // namespace flipsheet::formats
