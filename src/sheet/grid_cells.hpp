#pragma once

#include <flipsheet/sheet/grid.hpp>

namespace flipsheet {

struct GridCells {
    std::vector<Frame> frames; ///< In the grid's order, on page 0.
    std::string warning;       ///< Empty unless drawn pixels are left over.
};

/// Where `grid` cuts an image, which need not have pixels. Throws `Error` as that does.
GridCells grid_cells(const Image& image, const Grid& layout, const Limits& limits);

} // namespace flipsheet
