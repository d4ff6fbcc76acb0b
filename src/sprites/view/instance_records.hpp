#pragma once

#include "atlas/pack/texture_layout.hpp"

#include <flipsheet/sprites/sprite.hpp>

#include <bit>
#include <cstring>

namespace flipsheet {

// What the vertex shader reads for each instance, beside its position and its `Quad`.

struct StyleRecord {
    Vec2 scale{1, 1};
    float rotation = 0;
    Color tint = white;
};

struct EffectsRecord {
    Color flash{};
    Color outline{};
    std::array<float, 4> custom{};

    static EffectsRecord of(const Effects& effects) noexcept {
        return {effects.flash, effects.outline, effects.custom};
    }
};

/// A quad's number in a table of quads, with the two flips in the bits in which `Quad::extent` has them.
using QuadCode = std::uint32_t;
inline constexpr QuadCode quad_flips = 3U << Quad::mirror_shift;

inline Quad decode(const Quad* table, QuadCode code) noexcept {
    std::array<std::uint64_t, 2> halves; // NOLINT: the copy fills it.
    std::memcpy(halves.data(), &table[code & ~quad_flips], sizeof halves);
    halves[0] ^= std::uint64_t{code & quad_flips} << 32U;
    return std::bit_cast<Quad>(halves);
}

/// Where one sheet's quads are in such a table.
struct SheetQuads {
    std::uint32_t first = 0;
    std::uint32_t frames = 0;
    std::uint32_t palette_rows = 1;

    [[nodiscard]] QuadCode code(std::uint32_t frame, int palette_row) const noexcept {
        const auto row = static_cast<std::uint32_t>(palette_row);
        return first + (row < palette_rows ? row * frames : 0) + frame;
    }
};

} // namespace flipsheet
