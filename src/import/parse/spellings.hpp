#pragma once

// How files and the tool spell enumerators, in the order of their values.

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <string_view>

namespace flipsheet::formats {

using Spellings = std::array<std::string_view, 4>;

inline constexpr Spellings direction_spellings{"forward", "reverse", "pingpong", "pingpong_reverse"};
inline constexpr Spellings filter_spellings{"nearest", "linear", "smooth", "mipmap"};

template <class Enum> constexpr std::string_view spelling_of(Enum value, const Spellings& spellings) {
    return spellings[static_cast<std::size_t>(value)];
}

template <class Enum> std::optional<Enum> spelt(std::string_view text, const Spellings& spellings) {
    const auto place = std::ranges::find(spellings, text) - spellings.begin();
    return place < std::ssize(spellings) ? std::optional(static_cast<Enum>(place)) : std::nullopt;
}

} // namespace flipsheet::formats
