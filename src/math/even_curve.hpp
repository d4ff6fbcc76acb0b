#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

namespace flipsheet {

/// A curve has values at even steps, joined by straight lines. This is its value at a share of the way along, from 0 to
/// 1; or 1 if it has no values. `number_of` gives a number for each of them.
template <class Value> float curve_at(const std::vector<Value>& values, float share, auto number_of) {
    if (values.empty()) {
        return 1;
    }
    const float place = share * static_cast<float>(values.size() - 1);
    const auto before = static_cast<std::size_t>(place);
    const float from = number_of(values[before]);
    return from + (number_of(values[std::min(before + 1, values.size() - 1)]) - from) * (place - std::floor(place));
}

} // namespace flipsheet
