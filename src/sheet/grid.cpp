#include "atlas/atlas_data.hpp"
#include "core/concat.hpp"
#include "core/files.hpp"
#include "sheet/grid_cells.hpp"

#include <flipsheet/core/error.hpp>
#include <flipsheet/sheet/grid.hpp>

#include <algorithm>
#include <numeric>
#include <utility>

namespace flipsheet {
namespace {

/// The cells along one side of the image.
struct Axis {
    int cell;
    int count;
};

Axis divide(std::int64_t side, Axis wanted, std::int64_t margin, std::int64_t spacing, std::string_view name) {
    const std::int64_t cell =
        wanted.cell > 0 ? wanted.cell : (side - 2 * margin + spacing) / std::max(wanted.count, 1) - spacing;
    const std::int64_t room = cell > 0 ? (side - margin + spacing) / (cell + spacing) : 0;
    if (room < std::max(wanted.count, 1)) {
        throw Error(ErrorCode::invalid_argument,
                    concat("grid: the image's ", name, " of ", side, " px has no room for ", std::max(wanted.count, 1),
                           " x ", std::max<std::int64_t>(cell, 1), " px with a margin of ", margin,
                           " and a spacing of ", spacing));
    }
    return {static_cast<int>(cell), wanted.count > 0 ? wanted.count : static_cast<int>(room)};
}

/// Whether something is drawn beyond the last cell that fits, other than in what may be a margin.
bool leaves_pixels(const Image& image, const Grid& layout, const Rect& last) {
    const auto first_left = [&](int end, int side, int wanted, int Gap::*axis) {
        return wanted > 0 || side - end <= std::max(layout.margin.*axis, layout.spacing.*axis) ? side : end;
    };
    const int right = first_left(last.x + last.width, image.width, layout.cell.width > 0 ? layout.columns : 0, &Gap::x);
    const int bottom =
        first_left(last.y + last.height, image.height, layout.cell.height > 0 ? layout.rows : 0, &Gap::y);
    for (int y = 0; y < image.height && std::cmp_equal(image.pixels.size(), std::int64_t{image.width} * image.height);
         ++y) {
        for (int x = y < bottom ? right : 0; x < image.width; ++x) {
            if (image.at(x, y).a > 0) {
                return true;
            }
        }
    }
    return false;
}

GridCells grid_cells(const Image& image, const Grid& layout, const Limits& limits) {
    const Size cell = layout.cell;
    if (std::min({cell.width, cell.height, layout.columns, layout.rows, layout.margin.x, layout.margin.y,
                  layout.spacing.x, layout.spacing.y}) < 0) {
        throw Error(ErrorCode::invalid_argument, "grid: sizes and counts cannot be negative");
    }
    if ((cell.width == 0 && layout.columns == 0) || (cell.height == 0 && layout.rows == 0)) {
        throw Error(ErrorCode::invalid_argument, "grid: give the size of a cell, or the columns and rows");
    }
    const Axis across = divide(image.width, {cell.width, layout.columns}, layout.margin.x, layout.spacing.x, "width");
    const Axis down = divide(image.height, {cell.height, layout.rows}, layout.margin.y, layout.spacing.y, "height");
    const std::uint64_t count = static_cast<std::uint64_t>(across.count) * static_cast<std::uint64_t>(down.count);
    if (count > limits.frames) {
        throw over_own_limit("frames", "grid: ", count, " frames are over the limit of ", limits.frames);
    }

    GridCells cells;
    const bool by_rows = layout.order == GridOrder::rows;
    for (int line = 0; line < (by_rows ? down : across).count; ++line) {
        for (int place = 0; place < (by_rows ? across : down).count; ++place) {
            const int column = by_rows ? place : line;
            const int row = by_rows ? line : place;
            cells.frames.push_back(
                whole_frame(0, {layout.margin.x + column * across.cell + column * layout.spacing.x,
                                layout.margin.y + row * down.cell + row * layout.spacing.y, across.cell, down.cell}));
        }
    }
    if (leaves_pixels(image, layout, cells.frames.back().rect)) {
        cells.warning = concat(across.count, " columns and ", down.count, " rows of ", across.cell, "x", down.cell,
                               " leave out drawn pixels of the ", image.width, "x", image.height,
                               " image; check the cell size, or give the columns and rows");
    }
    return cells;
}

GridCells cells_of(const Image& image, std::span<const Rect> rects, const Limits& limits) {
    if (rects.size() > limits.frames) {
        throw over_own_limit("frames", rects.size(), " frames are over the limit of ", limits.frames);
    }
    GridCells cells;
    for (const Rect& rect : rects) {
        if (rect.empty() || rect.x < 0 || rect.y < 0 || rect.width > image.width - rect.x ||
            rect.height > image.height - rect.y) {
            throw Error(ErrorCode::invalid_argument,
                        concat("frame ", cells.frames.size(), ", of ", rect.width, "x", rect.height, " at ", rect.x,
                               ", ", rect.y, ", is empty or is not within the ", image.width, "x", image.height,
                               " image"));
        }
        cells.frames.push_back(whole_frame(0, rect));
    }
    return cells;
}

} // namespace

GridCells cut_cells(const Image& image, const Slicing& slicing, const Limits& limits) {
    if (const Grid* layout = std::get_if<Grid>(&slicing)) {
        return grid_cells(image, *layout, limits);
    }
    if (const auto& rects = std::get<std::vector<Rect>>(slicing); !rects.empty()) {
        return cells_of(image, rects, limits);
    }
    const Rect whole{0, 0, image.width, image.height};
    const std::vector<Rect> found = find_frames(image);
    GridCells cells = cells_of(image, found.empty() ? std::vector{whole} : found, limits);
    if (cells.frames.front().rect == whole) {
        cells.warning = "no frames were found apart; if the image has a background colour, give it as a key colour";
    }
    return cells;
}

Sheet grid(Image image, const Grid& layout, const Limits& limits) {
    auto [frames, warning] = grid_cells(image, layout, limits);
    std::vector<int> all(frames.size());
    std::iota(all.begin(), all.end(), 0);
    std::vector<std::string> warnings(warning.empty() ? 0 : 1, warning);
    std::vector<Image> pages;
    pages.push_back(std::move(image));

    Sheet sheet(Atlas(std::move(pages), std::move(frames)));
    sheet.info = {.format = "grid", .warnings = std::move(warnings)};
    sheet.add_clip({.name = "default", .frames = std::move(all), .durations = {std::chrono::milliseconds(100)}});
    return sheet;
}

} // namespace flipsheet
