#pragma once

#include <flipsheet/core/export.hpp>
#include <flipsheet/math/geometry.hpp>

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace flipsheet {

/// Triangles over which a frame is stretched. Every number in it is within ±1,000,000.
struct Mesh {
    static constexpr std::size_t max_vertices = 65'536;

    std::vector<Vec2> vertices{}; ///< In pixels, right and down.
    /// The point of the frame that each vertex shows: {0, 0} is its untrimmed top left, and {1, 1} its bottom right.
    /// Beyond those, there is nothing.
    std::vector<Vec2> uvs{};
    std::vector<Color> colors{};            ///< None, or one for each vertex. They multiply the art.
    std::vector<std::uint16_t> triangles{}; ///< The numbers of three vertices for each. Later ones are drawn on top.
    friend bool operator==(const Mesh&, const Mesh&) = default;
};

/// A whole frame stretched over an area, in `columns` by `rows` cells. Its vertices go row by row from the top left,
/// with `columns` + 1 in each row. It is empty unless both counts are positive, and the vertices within the limit.
FLIPSHEET_API Mesh grid_mesh(const Bounds& area, int columns, int rows);

/// A line of some width through points, with square ends. If it is `closed`, the last point is joined to the first. The
/// frame's width is stretched along all of it, and its height across. It takes up to four vertices for each point.
FLIPSHEET_API Mesh line_mesh(std::span<const Vec2> points, float width, bool closed = false);

/// A circle round the origin, or an ellipse if the two radii differ. With a `width`, it is a closed line that is
/// centred on the rim. Without one it is filled, and the frame is stretched over the box around it.
FLIPSHEET_API Mesh circle_mesh(Vec2 radii, std::optional<float> width = {});

} // namespace flipsheet
