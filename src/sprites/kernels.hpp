#pragma once

#include "sprites/table.hpp"

#include <flipsheet/core/id.hpp>

namespace flipsheet {

/// The part of the plane z = 0 that a view-projection shows.
struct Frustum {
    /// One of clip x, y and w at a point of the world.
    struct Form {
        float per_x = 0;
        float per_y = 0;
        float base = 0;
        [[nodiscard]] float at(Vec2 point) const noexcept { return per_x * point.x + per_y * point.y + base; }
    };

    Form x{};
    Form y{};
    Form w{};
    Vec2 slack{}; ///< The most that |x| - w, and |y| - w, can fall over one unit of the world.
};

/// The loops that have a vector form. Both forms give the same results.
struct SpriteKernels {
    /// Sets a bit, lowest first, for each of `count` circles that may be in view. `count` is at most `chunk_size`,
    /// and the rest of that many bits are zero on entry.
    void (*cull)(const Frustum& frustum, const Vec2* centres, const float* radii, std::size_t count,
                 std::uint8_t* bits);
    /// Whether each id is that of its tag, in consecutive slots of one group. `count` is a multiple of 64.
    bool (*is_run)(const SpriteId* ids, const Tag* tags, std::size_t count);
};

const SpriteKernels& sprite_kernels(bool vectorised) noexcept;

extern const SpriteKernels scalar_sprite_kernels;
extern const SpriteKernels vector_sprite_kernels; ///< Only where Highway is.

} // namespace flipsheet
