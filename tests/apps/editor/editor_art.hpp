#pragma once

#include "import/helpers.hpp"

namespace flipsheet::test {

/// A grid of cells, written as for `drawing`. Each letter is a square of its colour, 2 px in from its cell's edges.
inline Image spaced_cells(std::string_view rows, Size cell = {8, 8}) {
    const Image small = drawing(rows);
    Image image{small.width * cell.width, small.height * cell.height};
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            const Point in{x % cell.width, y % cell.height};
            const bool is_drawn = std::min({in.x, in.y, cell.width - 1 - in.x, cell.height - 1 - in.y}) >= 2;
            image.pixels.push_back(is_drawn ? small.at(x / cell.width, y / cell.height) : transparent);
        }
    }
    return image;
}

} // namespace flipsheet::test
