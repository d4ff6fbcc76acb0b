#pragma once

#include "atlas/pack/rect_pack.hpp"

#include <flipsheet/atlas/atlas.hpp>

#include <cstdint>
#include <functional>
#include <vector>

namespace flipsheet {

/// A frame as the vertex shader reads it: a rectangle of texels, and where that lies from the pivot.
struct Quad {
    static constexpr int max_side = 1 << 14; ///< Of a texture.
    static constexpr unsigned unit_shift = 28;
    static constexpr std::uint64_t max_texels = std::uint64_t{1} << unit_shift; ///< Of all the pages of a texture.
    static constexpr unsigned mirror_shift = 30;

    /// From the lowest bit: the *address* of the first texel in 28 bits, which counts row by row and page by page;
    /// the texture unit in 3; and whether x and y swap on the texture.
    std::uint32_t place = 0;
    /// The width and height in 15 bits each, then whether to mirror x, and y, about the pivot. Zero draws nothing.
    std::uint32_t extent = 0;
    Vec2 corner{}; ///< Where the first texel's corner goes, before mirroring.
};

/// Where a quad lies in its untrimmed frame, for a material: uv = origin + scale × texels from the corner.
struct FrameWindow {
    Vec2 origin{};
    Vec2 scale{};
};

/// A rectangle of texels that is uploaded, and given room on a texture, as a whole.
struct TexelBlock {
    Size size{};
    std::function<Image()> paint{}; ///< Gives the premultiplied texels. Empty once they are on a texture.
    bool has_texture = false;       ///< Some texture holds it, or is about to.
    RectPlace place{};
};

/// One frame within a block, or within a host's texture.
struct FrameLayout {
    Quad quad{}; ///< Without its address and unit.
    FrameWindow window{};
    Point origin{};
    std::uint32_t block = 0;
};

/// A frame whose part `shown` lies upright at `origin`.
FrameLayout upright_layout(const Frame& frame, const Rect& shown, Point origin);
/// A frame as it lies on its page, which may be stored from the bottom up.
FrameLayout layout_on_page(const Frame& frame, const Image& page, bool bottom_up);

} // namespace flipsheet
