#include "math/rect.hpp"

#include <flipsheet/sheet/map_grid.hpp>

#include <array>
#include <cmath>
#include <utility>

namespace flipsheet {
namespace {

/// Rounds down, and keeps sums of the result far from overflow.
int cell_number(double value) {
    constexpr double most = 1 << 28;
    return static_cast<int>(value > -most ? std::floor(std::min(value, most)) : -most);
}

/// A grid's measurements. Doubles hold every cell's place exactly.
struct GridSteps {
    explicit GridSteps(const MapGrid& map_grid)
        : grid(map_grid),
          is_staggered(grid.orientation == MapOrientation::staggered || grid.orientation == MapOrientation::hexagonal) {
        const Size size = is_staggered ? Size{std::max(grid.cell.width & ~1, 2), std::max(grid.cell.height & ~1, 2)}
                                       : Size{std::max(grid.cell.width, 1), std::max(grid.cell.height, 1)};
        across = width = size.width;
        down = height = size.height;
        if (is_staggered) {
            const int length = std::max(grid.stagger_columns ? grid.cell.width : grid.cell.height, 2);
            const int side = grid.orientation == MapOrientation::hexagonal ? std::clamp(grid.hex_side, 0, length) : 0;
            const int slope = (length - side) / 2;
            (grid.stagger_columns ? width : height) = side + 2 * slope;
            (grid.stagger_columns ? across : down) = slope + side;
        }
    }

    [[nodiscard]] bool is_shifted(int line) const { return is_staggered && ((line & 1) == 0) == grid.stagger_even; }

    /// The top left of a cell's box.
    [[nodiscard]] std::array<double, 2> corner(Point at) const {
        const double x = at.x;
        const double y = at.y;
        if (grid.orientation == MapOrientation::isometric) {
            return {grid.origin.x + (x - y) * width / 2, grid.origin.y + (x + y) * height / 2};
        }
        return {grid.origin.x + x * across + (!grid.stagger_columns && is_shifted(at.y) ? width / 2 : 0),
                grid.origin.y + y * down + (grid.stagger_columns && is_shifted(at.x) ? height / 2 : 0)};
    }

    /// How far a position is from the middle of a staggered cell, where 1 is on its outline.
    [[nodiscard]] double distance(Point at, Vec2 position) const {
        const auto [left, top] = corner(at);
        const double x = std::abs(position.x - left - width / 2) / (width / 2);
        const double y = std::abs(position.y - top - height / 2) / (height / 2);
        return grid.stagger_columns ? std::max(y, x + y * (width - across) / (width / 2))
                                    : std::max(x, y + x * (height - down) / (height / 2));
    }

    [[nodiscard]] bool overlaps(Point at, const Bounds& area) const {
        const auto [left, top] = corner(at);
        return left < area.high.x && left + width > area.low.x && top < area.high.y && top + height > area.low.y;
    }

    const MapGrid& grid;
    bool is_staggered;
    double width = 0;
    double height = 0;
    double across = 0; ///< From one column to the next.
    double down = 0;
};

/// Each row on screen is a diagonal of the grid, on which x + y is the same.
void add_isometric_cells(const GridSteps& steps, const Bounds& area, const Rect& cells, std::vector<Point>& found) {
    const Vec2 origin = steps.grid.origin;
    const int least_difference = cell_number(2 * (double{area.low.x} - origin.x) / steps.width) - 2;
    const int most_difference = cell_number(2 * (double{area.high.x} - origin.x) / steps.width);
    const int right = cells.x + cells.width - 1;
    const int bottom = cells.y + cells.height - 1;
    for (int sum = cells.x + cells.y; sum <= right + bottom; ++sum) {
        const int last = std::min({right, sum - cells.y, (sum + most_difference) >> 1});
        for (int x = std::max({cells.x, sum - bottom, (sum + least_difference) >> 1}); x <= last; ++x) {
            if (steps.overlaps({x, sum - x}, area)) {
                found.push_back({x, sum - x});
            }
        }
    }
}

void add_row_cells(const GridSteps& steps, const Bounds& area, const Rect& cells, int y, std::vector<Point>& found) {
    const MapGrid& grid = steps.grid;
    const bool reversed = !steps.is_staggered && grid.right_to_left;
    // Shifted columns lie lower, so they come after the rest of their row.
    for (const bool lower : {false, true}) {
        const int count = !lower || (steps.is_staggered && grid.stagger_columns) ? cells.width : 0;
        for (int i = 0; i < count; ++i) {
            const Point at{cells.x + (reversed ? cells.width - 1 - i : i), y};
            if ((grid.stagger_columns && steps.is_shifted(at.x)) == lower && steps.overlaps(at, area)) {
                found.push_back(at);
            }
        }
    }
}

} // namespace

Bounds MapGrid::box(Point at) const noexcept {
    const GridSteps steps(*this);
    const auto [left, top] = steps.corner(at);
    return {{left, top}, {left + steps.width, top + steps.height}};
}

Vec2 MapGrid::center(Point at) const noexcept {
    const Bounds around = box(at);
    return (around.low + around.high) * 0.5F;
}

Bounds MapGrid::bounds(Rect cells) const noexcept {
    if (cells.empty()) {
        return {origin, origin};
    }
    // The outermost box is at a corner, or next to one if every other line is shifted.
    const auto ends = [](int start, int count) {
        return std::array{start, start + std::min(1, count - 1), start + std::max(0, count - 2), start + count - 1};
    };
    Bounds all = box({cells.x, cells.y});
    for (const int y : ends(cells.y, cells.height)) {
        for (const int x : ends(cells.x, cells.width)) {
            const Bounds one = box({x, y});
            all = {{std::min(all.low.x, one.low.x), std::min(all.low.y, one.low.y)},
                   {std::max(all.high.x, one.high.x), std::max(all.high.y, one.high.y)}};
        }
    }
    return all;
}

Point MapGrid::cell_at(Vec2 position) const noexcept {
    const GridSteps steps(*this);
    const double x = (double{position.x} - origin.x) / steps.across;
    const double y = (double{position.y} - origin.y) / steps.down;
    if (orientation == MapOrientation::isometric) {
        return {cell_number(y + (x - 0.5)), cell_number(y - (x - 0.5))};
    }
    const Point near{cell_number(x), cell_number(y)};
    Point best = near;
    for (const Point other : {Point{near.x - 1, near.y}, {near.x, near.y - 1}, {near.x - 1, near.y - 1}}) {
        best = steps.is_staggered && steps.distance(other, position) < steps.distance(best, position) ? other : best;
    }
    return best;
}

Rect MapGrid::range(Bounds area) const noexcept {
    if (orientation == MapOrientation::isometric) {
        return grown(rect_between(cell_at(area.low).x, cell_at({area.high.x, area.low.y}).y, cell_at(area.high).x + 1,
                                  cell_at({area.low.x, area.high.y}).y + 1),
                     1);
    }
    const Point low = cell_at(area.low);
    const Point high = cell_at(area.high);
    return grown(rect_between(low.x, low.y, high.x + 1, high.y + 1), orientation == MapOrientation::orthogonal ? 0 : 1);
}

std::vector<Point> MapGrid::cells_in(Bounds area, Rect within) const {
    std::vector<Point> found;
    cells_in(area, within, found);
    return found;
}

void MapGrid::cells_in(Bounds area, Rect within, std::vector<Point>& found) const {
    const GridSteps steps(*this);
    const Rect cells = intersection(range(area), within);
    found.clear();
    if (cells.empty()) {
        return;
    }
    if (orientation == MapOrientation::isometric) {
        add_isometric_cells(steps, area, cells, found);
        return;
    }
    for (int i = 0; i < cells.height; ++i) {
        const bool reversed = !steps.is_staggered && bottom_to_top;
        add_row_cells(steps, area, cells, cells.y + (reversed ? cells.height - 1 - i : i), found);
    }
}

bool MapGrid::draws_before(Point a, Point b) const noexcept {
    if (orientation == MapOrientation::orthogonal) {
        return a.y != b.y ? (a.y < b.y) != bottom_to_top : a.x != b.x && (a.x < b.x) != right_to_left;
    }
    const GridSteps steps(*this);
    const auto [a_left, a_top] = steps.corner(a);
    const auto [b_left, b_top] = steps.corner(b);
    return std::pair(a_top, a_left) < std::pair(b_top, b_left);
}

} // namespace flipsheet
