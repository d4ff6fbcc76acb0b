#pragma once

#include "math/affine.hpp"
#include "math/frustum.hpp"
#include "math/wrapped_grid.hpp"
#include "sprites/store/handles.hpp"
#include "sprites/store/row_mask.hpp"

namespace flipsheet {

/// The loops over columns that have a vector form. Both forms give the same results.
///
/// Those that write `bits` write one for each row, lowest first. They may go on to the next multiple of 16 rows.
struct SpriteKernels {
    /// Finds the rows whose position is `inside` the view, and those that are `nearby` enough for a circle to reach it.
    /// The circle has `radius`, or that of the row if `radii` is not null.
    void (*cull)(const Frustum& frustum, const Vec2* positions, const float* radii, float radius, std::size_t count,
                 std::uint8_t* inside, std::uint8_t* nearby);
    void (*match_flags)(const Flags* flags, std::size_t count, Flags mask, Flags wanted, std::uint8_t* bits);
    /// Whether `ids` are live, and have consecutive slots and rows. `entries` begins with that of the first id, and
    /// `count` is a multiple of 16.
    bool (*is_run)(const SpriteId* ids, const HandleEntry* entries, std::size_t count);
    /// Whether `ids` have consecutive slots and one generation. `count` is a multiple of 16.
    bool (*is_sequence)(const SpriteId* ids, std::size_t count);
    /// The least area that holds some positions, or one with a NaN if any is not finite. They need not be aligned, and
    /// `count` is not 0. It also writes them to `copy`, unless that is null.
    Bounds (*bounds)(const void* positions, std::size_t count, Vec2* copy);
    /// For floats, which need not be aligned.
    bool (*are_finite)(const std::byte* numbers, std::size_t count);
    /// Copies numbers, making any negative zero positive. Returns false if any is not finite, having copied at most
    /// some whole pairs before that one.
    bool (*copy_finite)(const std::byte* from, std::size_t count, float* to);
    /// Gives each key a whole number from 0 to `last`, which is (key - `low`) × `scale` within those limits.
    void (*quantise)(const float* keys, std::size_t count, float low, float scale, float last, std::uint32_t* numbers);
    /// Gives each position its cell, or any cell if it is not finite.
    void (*find_cells)(WrappedGrid grid, const Vec2* positions, std::size_t count, std::uint32_t* cells);
    /// Gives the `matrix_of` transforms that have only a scale and a rotation. `count` is at most `chunk_rows`.
    void (*matrices)(const Vec2* scales, const float* angles, std::size_t count, Mat2* out);
};

/// Where Highway is, the vector forms are used, unless the environment has the variable `FLIPSHEET_SCALAR`.
bool use_vector_kernels() noexcept;
const SpriteKernels& sprite_kernels() noexcept;

extern const SpriteKernels scalar_sprite_kernels;
extern const SpriteKernels vector_sprite_kernels; ///< Only where Highway is.

} // namespace flipsheet
