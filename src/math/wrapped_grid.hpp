#pragma once

#include <flipsheet/math/geometry.hpp>

#include <algorithm>
#include <cstdint>

namespace flipsheet {

/// Square cells, which are numbered row by row. They repeat without end, so no position lies outside them.
struct WrappedGrid {
    static constexpr float most_cells = 1e9F; ///< From the origin. What is further counts as that far.

    float cells_per_unit = 1;
    std::uint32_t columns = 1; ///< A power of two, as is `rows`.
    std::uint32_t rows = 1;

    /// It grows with the value, and is not yet wrapped.
    [[nodiscard]] std::uint32_t coordinate(float value) const noexcept {
        const float cells = std::min(most_cells, std::max(-most_cells, value * cells_per_unit));
        return static_cast<std::uint32_t>(static_cast<std::int32_t>(cells)) + (1U << 30U);
    }
    [[nodiscard]] std::uint32_t cell_of(Vec2 position) const noexcept {
        return (coordinate(position.y) & (rows - 1)) * columns + (coordinate(position.x) & (columns - 1));
    }
};

} // namespace flipsheet
