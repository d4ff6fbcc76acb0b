#pragma once

#include <flipsheet/sheet/grid.hpp>

#include <variant>

namespace flipsheet {

struct GridCells {
    std::vector<Frame> frames; ///< In order, on page 0.
    std::string warning;       ///< Empty unless drawn pixels are left over, or nothing could be told apart.
};

/// How an image is cut into frames: by a grid, or into some rectangles. With none, `find_frames` gives them.
using Slicing = std::variant<Grid, std::vector<Rect>>;

/// Where an image is cut. It needs pixels only if its frames are to be found. Throws `Error` if they do not fit.
GridCells cut_cells(const Image& image, const Slicing& slicing, const Limits& limits);

} // namespace flipsheet
