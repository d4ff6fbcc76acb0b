#pragma once

#include <flipsheet/sheet/sheet.hpp>

namespace flipsheet {

/// How the cells of a grid are numbered.
enum class GridOrder {
    rows,    ///< Along the top row, then along the next.
    columns, ///< Down the left column, then down the next.
};

/// Give `cell`, or `columns` and `rows`, or both to use only part of the image.
struct Grid {
    Size cell{};
    int columns = 0;
    int rows = 0;
    int margin = 0;  ///< Pixels around the cells. With `cell` given, it may be missing at the right and bottom.
    int spacing = 0; ///< Pixels between them.
    GridOrder order = GridOrder::rows;

    friend bool operator==(const Grid&, const Grid&) = default;
};

/// Cuts an image into frames, by default row by row. The clip `default` shows them all, for 100 ms each.
/// Pixels left over at the right and bottom are ignored, with a warning if any is drawn. Throws `Error` if the cells do
/// not fit.
FLIPSHEET_API Sheet grid(Image image, const Grid& layout, const Limits& limits = {});

} // namespace flipsheet
