#pragma once

#include <flipsheet/sheet/map_grid.hpp>

#include <cmath>

namespace flipsheet {

/// A y-sorted layer is drawn in *strips*. A strip is those cells of a run of columns that lie on one level *line* of
/// the screen. It is named by the number of the run, as x, and of the line, as y.
class MapStrips {
public:
    static constexpr int length = 32;

    explicit MapStrips(const MapGrid& grid) : grid_(grid) {}

    [[nodiscard]] Point strip_of(Point cell) const noexcept {
        const int run = (cell.x & -length) / length;
        if (grid_.orientation == MapOrientation::isometric) {
            return {run, cell.x + cell.y};
        }
        return {run, has_half_lines() ? 2 * cell.y + (((cell.x & 1) == 0) == grid_.stagger_even ? 1 : 0) : cell.y};
    }

    /// Calls `visit(cell)` for each cell of a strip, in the order of drawing.
    template <class Visit> void for_each(Point strip, Visit visit) const {
        const bool reversed = grid_.orientation == MapOrientation::orthogonal && grid_.right_to_left;
        for (int i = 0; i < length; ++i) {
            if (const Point cell = cell_of(strip, reversed ? length - 1 - i : i); strip_of(cell) == strip) {
                visit(cell);
            }
        }
    }

    /// Around the boxes of its cells.
    [[nodiscard]] Bounds bounds(Point strip) const noexcept {
        const int first = strip_of(cell_of(strip, 0)) == strip ? 0 : 1;
        const Bounds box = grid_.box(cell_of(strip, first));
        return {box.low, {grid_.box(cell_of(strip, length - 1)).high.x, box.high.y}};
    }

    /// The middle of the line by which it sorts.
    [[nodiscard]] Vec2 anchor(Point strip) const noexcept {
        const auto [low, high] = bounds(strip);
        return {low.x + std::floor((high.x - low.x) / 2),
                grid_.orientation == MapOrientation::orthogonal ? high.y : low.y + std::floor((high.y - low.y) / 2)};
    }

private:
    [[nodiscard]] bool has_half_lines() const noexcept {
        return grid_.stagger_columns &&
               (grid_.orientation == MapOrientation::staggered || grid_.orientation == MapOrientation::hexagonal);
    }
    [[nodiscard]] Point cell_of(Point strip, int place) const noexcept {
        const int x = strip.x * length + place;
        if (grid_.orientation == MapOrientation::isometric) {
            return {x, strip.y - x};
        }
        return {x, has_half_lines() ? strip.y >> 1 : strip.y};
    }

    MapGrid grid_;
};

} // namespace flipsheet
