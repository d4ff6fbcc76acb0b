#pragma once

#include <flipsheet/sheet/grid.hpp>

#include <cstddef>
#include <vector>

namespace flipsheet::test {

inline Image filled(int width, int height, Color color = white) {
    return {width, height,
            std::vector<Color>(static_cast<std::size_t>(width) * static_cast<std::size_t>(height), color)};
}

/// A row of opaque square frames.
inline Sheet row_of_frames(int count, int side = 8) { return grid(filled(count * side, side), {.cell = {side, side}}); }

} // namespace flipsheet::test
