#pragma once

#include "atlas/pack/texel_block.hpp"

#include <memory>

namespace flipsheet {

/// A palette as the fragment shader reads it: a list of texels, folded into a block `width` wide.
///
/// It begins with a hash table of the art's texels that the palette swaps. Each slot is two texels: the art's
/// premultiplied value, or zero, and its column in the palette, as three bytes. The palette's rows follow.
struct PaletteTable {
    static constexpr int width = 256;
    static constexpr int max_rows = 8192;

    std::shared_ptr<const Image> palette; ///< That it was made from.
    std::shared_ptr<TexelBlock> block;
    unsigned slot_bits = 1; ///< The logarithm of the number of slots.

    /// Throws `Error` if the palette is too large.
    PaletteTable(const Atlas& atlas, int mip_levels, int max_side);
};

} // namespace flipsheet
