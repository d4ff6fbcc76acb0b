#pragma once

#include <flipsheet/sheet/sheet.hpp>

namespace flipsheet {

/// How the cells of a grid are numbered.
enum class GridOrder {
    rows,    ///< Along the top row, then along the next.
    columns, ///< Down the left column, then down the next.
};

/// Pixels along x and along y. One number stands for both.
struct Gap {
    int x = 0;
    int y = 0;

    /// The same along both axes.
    constexpr Gap(int both = 0) noexcept : x(both), y(both) {} // NOLINT(google-explicit-constructor)
    /// One number for each axis.
    constexpr Gap(int along_x, int along_y) noexcept : x(along_x), y(along_y) {}
    friend bool operator==(Gap, Gap) = default;
};

/// Give `cell`, or `columns` and `rows`, or both to use only part of the image.
struct Grid {
    Size cell{};
    int columns = 0;
    int rows = 0;
    Gap margin{};  ///< Pixels around the cells. With `cell` given, it may be missing at the right and bottom.
    Gap spacing{}; ///< Pixels between them.
    GridOrder order = GridOrder::rows;

    friend bool operator==(const Grid&, const Grid&) = default;
};

/// Cuts an image into frames, by default row by row. The clip `default` shows them all, for 100 ms each.
/// Pixels left over at the right and bottom are ignored, with a warning if any is drawn. Throws `Error` if the cells do
/// not fit.
FLIPSHEET_API Sheet grid(Image image, const Grid& layout, const Limits& limits = {});

/// Finds the pictures in an image whose frames are of uneven size, row by row. A picture is a group of pixels that
/// touch and are not clear, with any specks near it. Pictures whose rectangles would touch count as one.
FLIPSHEET_API std::vector<Rect> find_frames(const Image& image);

} // namespace flipsheet
