#pragma once

#include "atlas/pack/texture_layout.hpp"

#include <flipsheet/sprites/sprite.hpp>

#include <bit>
#include <limits>
#include <span>

namespace flipsheet {

// What the vertex shader reads for each instance, beside its position, its `Quad`, its matrix and its tint.

/// How many texels wide an outline is along one axis of a quad, as the bits of a float. The lowest two are set for the
/// low and the high side if another quad of the shape goes on there, so that the side has no outline.
constexpr std::uint32_t outline_bits(float texels, std::uint32_t joined_sides = 0) noexcept {
    return (std::bit_cast<std::uint32_t>(texels) & ~3U) | joined_sides;
}

struct EffectsRecord {
    static constexpr std::uint32_t additive = 1U << 31U; ///< Beside the address of the palette.

    Color flash{};
    Color outline{};
    std::array<float, 4> custom{};
    /// The address of the sheet's `PaletteTable`; and the place in it of the palette's row, with `slot_bits` in the top
    /// five bits. Zero if no colour is swapped.
    std::array<std::uint32_t, 2> palette{};
    std::array<std::uint32_t, 2> outline_width{outline_bits(1), outline_bits(1)};
};

/// What the vertex shader looks up for the facets of a mesh. The first two of a mesh are its header: what to multiply a
/// vertex's UV by and then to add, to get texels of the frame's quad; and that quad's `extent`. Each further one is a
/// vertex: its x and y, and then its `MeshLayout::Look`.
using VertexRecord = std::array<std::uint32_t, 4>;

/// Where one sheet's quads are in a `QuadTable`, and where its palette is on its texture.
struct SheetLookup {
    std::uint32_t first = 0;
    std::uint32_t frames = 0; ///< After that many comes a blank quad.
    std::uint32_t palette_address = 0;
    std::uint32_t palette_start = 0; ///< `EffectsRecord::palette[1]` for row 0.
    std::uint32_t palette_columns = 0;
    std::uint32_t palette_rows = 0;
    std::uint32_t page_width = 0; ///< Of its texture.
    bool is_narrow = false;       ///< Each of its quads has a `NarrowQuad`.

    [[nodiscard]] EffectsRecord record_of(const Effects& effects) const noexcept {
        const auto row = static_cast<std::uint32_t>(effects.palette_row);
        return {effects.flash,
                effects.outline,
                effects.custom,
                {palette_address | (effects.additive ? EffectsRecord::additive : 0),
                 row > 0 && row < palette_rows ? palette_start + row * palette_columns : 0}};
    }
};

/// The quads and windows of all the sheets that a batch shows.
struct QuadTable {
    const Quad* quads = nullptr;
    const NarrowQuad* narrow_quads = nullptr;
    const FrameWindow* windows = nullptr;
    std::span<const SheetLookup> sheets{}; ///< By sheet index.
};

/// The least and the greatest of the finite keys.
struct KeyRange {
    float low = std::numeric_limits<float>::max();
    float high = std::numeric_limits<float>::lowest();
};

/// Of all the effects, these are costly. A draw pays for them only if one of its instances may have them.
struct CostlyEffects {
    bool outlines = false;
    bool palettes = false;
    bool additive = false;

    void add(CostlyEffects more) noexcept {
        outlines |= more.outlines;
        palettes |= more.palettes;
        additive |= more.additive;
    }
    void note(const EffectsRecord& record) noexcept {
        add({record.outline.a != 0, record.palette[1] != 0, (record.palette[0] & EffectsRecord::additive) != 0});
    }
};

} // namespace flipsheet
