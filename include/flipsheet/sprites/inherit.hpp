#pragma once

#include <cstdint>

namespace flipsheet {

/// What an attached sprite takes from its parent. Combine them with `|`, and leave one out with `& ~`.
/// Whatever it does not inherit is its own, and the usual setter changes it.
enum class Inherit : std::uint16_t {
    none = 0,
    position = 1U << 0U,
    rotation = 1U << 1U,
    scale = 1U << 2U,
    flip = 1U << 3U,
    layer = 1U << 4U,
    visibility = 1U << 5U, ///< It is hidden while its parent is.
    height = 1U << 6U,     ///< Its own height is added to its parent's.
    opacity = 1U << 7U,    ///< The alpha of its own tint is multiplied by its parent's.
    tint = 3U << 7U,       ///< All of its own tint is multiplied by its parent's, so this includes `opacity`.
    flash = 1U << 9U,      ///< It shows its parent's flash, unless its own has the greater alpha.
    hit_stop = 1U << 10U,  ///< A `Scene::hit_stop` of its parent freezes it too.
    /// Its time scale is multiplied by its parent's. Unless it has a time group other than 0, it is in its parent's.
    time = 1U << 11U,

    /// The default.
    usual = position | rotation | scale | flip | layer | visibility | height | opacity | hit_stop | time,
    all = usual | tint | flash,
};

/// The values that are in either set.
constexpr Inherit operator|(Inherit a, Inherit b) noexcept {
    return static_cast<Inherit>(static_cast<unsigned>(a) | static_cast<unsigned>(b));
}
/// The values that are in both sets.
constexpr Inherit operator&(Inherit a, Inherit b) noexcept {
    return static_cast<Inherit>(static_cast<unsigned>(a) & static_cast<unsigned>(b));
}
/// All the values that are not in the set.
constexpr Inherit operator~(Inherit a) noexcept {
    return static_cast<Inherit>(static_cast<unsigned>(a) ^ static_cast<unsigned>(Inherit::all));
}

} // namespace flipsheet
