#pragma once

#include <algorithm>

namespace flipsheet {

/// Nothing of a family is further from its root's position than `scaled` times `stretch_of` the root, plus `fixed`,
/// plus the root's height. It is zero for a sprite that is only its frame.
struct Reach {
    float scaled = 0;
    float fixed = 0;
};

constexpr Reach operator+(Reach a, Reach b) noexcept { return {a.scaled + b.scaled, a.fixed + b.fixed}; }
constexpr Reach operator*(Reach a, float factor) noexcept { return {a.scaled * factor, a.fixed * factor}; }

constexpr Reach farther(Reach a, Reach b) noexcept {
    return {std::max(a.scaled, b.scaled), std::max(a.fixed, b.fixed)};
}

} // namespace flipsheet
