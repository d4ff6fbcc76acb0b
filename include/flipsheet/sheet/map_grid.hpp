#pragma once

#include <flipsheet/core/export.hpp>
#include <flipsheet/math/geometry.hpp>

#include <cstdint>
#include <vector>

namespace flipsheet {

enum class MapOrientation : std::uint8_t {
    orthogonal, ///< Rectangles in rows and columns.
    isometric,  ///< Diamonds. x grows down to the right, and y down to the left.
    staggered,  ///< Diamonds in rows or columns, of which every other one is shifted by half a cell.
    hexagonal,  ///< Hexagons, shifted in the same way.
};

/// Where the cells of a map lie. Positions are in the map's pixels, with y down.
/// A cell's *box* is the rectangle around its shape.
struct FLIPSHEET_API MapGrid {
    Size cell{16, 16}; ///< Of a box. Staggered and hexagonal grids round it down to even numbers, as Tiled does.
    MapOrientation orientation = MapOrientation::orthogonal;
    Vec2 origin{};                ///< The top left of the box of cell (0, 0), before any shift.
    bool stagger_columns = false; ///< Columns are shifted down, instead of rows to the right.
    bool stagger_even = false;    ///< The even ones are shifted, instead of the odd ones.
    int hex_side = 0;             ///< The length of a hexagon's two level or upright sides.
    bool right_to_left = false;   ///< The order in which an orthogonal grid draws the cells of a row.
    bool bottom_to_top = false;   ///< The order in which it draws its rows.

    /// The box of a cell.
    [[nodiscard]] Bounds box(Point at) const noexcept;
    /// The middle of a cell.
    [[nodiscard]] Vec2 center(Point at) const noexcept;
    /// The rectangle around the boxes of a range of cells.
    [[nodiscard]] Bounds bounds(Rect cells) const noexcept;
    /// The cell whose shape holds a position. On an orthogonal grid, a cell holds its top and left edges.
    [[nodiscard]] Point cell_at(Vec2 position) const noexcept;

    /// A range that holds every cell whose box overlaps an area, and may hold others.
    [[nodiscard]] Rect range(Bounds area) const noexcept;
    /// Those cells of `within` whose boxes overlap an area, in the order of drawing. The cost follows the area.
    [[nodiscard]] std::vector<Point> cells_in(Bounds area, Rect within) const;
    /// Replaces what `found` holds by those cells of `within` whose boxes overlap an area, in the order of drawing. It
    /// reuses the memory of `found`.
    void cells_in(Bounds area, Rect within, std::vector<Point>& found) const;
    /// Whether cell `a` is drawn before cell `b`. Grids that are not orthogonal go from the top down, then rightwards.
    [[nodiscard]] bool draws_before(Point a, Point b) const noexcept;

    friend bool operator==(const MapGrid&, const MapGrid&) = default;
};

} // namespace flipsheet
