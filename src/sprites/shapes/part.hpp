#pragma once

#include "math/affine.hpp"
#include "pose/mesh_layout.hpp"
#include "sprites/shapes/swarm.hpp"
#include "sprites/store/columns.hpp"

#include <array>
#include <limits>

namespace flipsheet {

/// A mesh with its vertices in their places. Its shape keeps all of it until that next lists its parts.
struct PartMesh {
    static constexpr std::uint32_t header_records = 2; ///< Those that are uploaded before its vertices.

    const MeshLayout* layout; ///< It has some facets.
    const Vec2* vertices;

    [[nodiscard]] std::span<const Vec2> all_vertices() const noexcept { return {vertices, layout->looks.size()}; }
    [[nodiscard]] std::uint32_t records() const noexcept {
        return header_records + static_cast<std::uint32_t>(layout->looks.size());
    }
};

/// One piece of a shape: a frame, a piece of one, or a mesh over one. It is placed in the sprite's *own pixels*,
/// which run right and down from its position, before its flips, scale and rotation.
///
/// The frame is cropped, transposed and flipped about its pivot, then shifted, and then put through the matrix.
/// A mesh is only shifted, and is one instance for each facet.
struct Part {
    /// Left, top, right and bottom, in texels from the top left of the untrimmed frame.
    using Crop = std::array<std::int16_t, 4>;
    static constexpr Crop uncropped{std::numeric_limits<std::int16_t>::min(), std::numeric_limits<std::int16_t>::min(),
                                    std::numeric_limits<std::int16_t>::max(), std::numeric_limits<std::int16_t>::max()};

    std::uint32_t frame = 0; ///< One that the sheet lacks is not drawn.
    Vec2 shift{};
    Color tint = white; ///< Multiplies the sprite's.
    Mat2 matrix{};
    Crop crop = uncropped;
    bool flip_x = false;
    bool flip_y = false;
    bool transposed = false;   ///< x and y swap.
    bool cropped : 1 = false;  ///< Whether `crop` cuts anything off.
    bool additive : 1 = false; ///< It adds light to what is below it.
    /// Along x and y of the frame, bit 0 is set if another part goes on from its low side, and bit 1 for its high side.
    std::array<std::uint8_t, 2> joined{};
    SheetIndex sheet = no_sheet; ///< By default, the sprite's.
    const PartMesh* mesh = nullptr;

    [[nodiscard]] SheetIndex sheet_or(SheetIndex own) const noexcept { return sheet == no_sheet ? own : sheet; }

    /// Moves it by some of the sprite's own pixels.
    void move(Vec2 by) noexcept { shift += matrix == Mat2{} ? by : matrix.solve(by); }

    /// Takes pixels from the frame's pivot to the sprite's own.
    [[nodiscard]] Affine placement() const noexcept {
        const Mat2 flipped = with_flips(matrix, {.flip_x = flip_x, .flip_y = flip_y}, YAxis::down);
        return {transposed ? Mat2{flipped.y, flipped.x} : flipped, matrix * shift};
    }
};

/// Some parts, and what it takes to draw them.
struct PartList {
    std::vector<Part> parts{};
    const Swarm* swarm = nullptr; ///< If there is one, there are no parts.
    std::uint32_t instances = 0;
    std::uint32_t vertex_records = 0; ///< Of its meshes.
    const PartMesh* first_mesh = nullptr;
    Changes needs = 0;       ///< The optional streams, and `change::additive`.
    bool cropped = false;    ///< Any of them is.
    bool is_current = false; ///< It has all the parts of a `KeptShape` as that is now.
    float detail = 1;
    std::vector<SheetIndex> sheets{}; ///< Those that they name.

    /// Sets all that follows from the parts.
    void summarise();
};

} // namespace flipsheet
