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
    /// The address of the sheet's `PaletteTable`; and the place in it of the palette's row, with `slot_bits` in the top
    /// five bits. Zero if no colour is swapped.
    std::array<std::uint32_t, 2> palette{};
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

/// Where one sheet's quads are in such a table, and where its palette is on its texture.
struct SheetLookup {
    std::uint32_t first = 0;
    std::uint32_t frames = 0;
    std::uint32_t palette_address = 0;
    std::uint32_t palette_start = 0; ///< `EffectsRecord::palette[1]` for row 0.
    std::uint32_t palette_columns = 0;
    std::uint32_t palette_rows = 0;
    std::uint32_t page_width = 0; ///< Of its texture.

    [[nodiscard]] EffectsRecord record_of(const Effects& effects) const noexcept {
        const auto row = static_cast<std::uint32_t>(effects.palette_row);
        return {effects.flash,
                effects.outline,
                effects.custom,
                {palette_address, row > 0 && row < palette_rows ? palette_start + row * palette_columns : 0}};
    }
};

/// Of all the effects, these two are costly. A draw pays for them only if one of its instances may have them.
struct CostlyEffects {
    bool outlines = false;
    bool palettes = false;

    void note(const EffectsRecord& record) noexcept {
        outlines |= record.outline.a != 0;
        palettes |= record.palette[1] != 0;
    }
};

} // namespace flipsheet
