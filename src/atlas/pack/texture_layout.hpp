#pragma once

#include <flipsheet/atlas/atlas.hpp>

#include <bit>
#include <cstdint>
#include <vector>

namespace flipsheet {

/// A frame as the vertex shader reads it: a rectangle of texels, and where that lies from the pivot.
struct Quad {
    static constexpr int max_side = 1 << 14; ///< Of a texture.
    static constexpr unsigned unit_shift = 28;
    static constexpr std::uint64_t max_texels = std::uint64_t{1} << unit_shift; ///< Of all the pages of a texture.
    static constexpr unsigned mirror_shift = 30;
    /// No other side has its highest bit together with a lower one. So that bit of a width marks a quad that adds
    /// light.
    static constexpr std::uint32_t additive = max_side;
    /// Likewise, these bits of `extent` mark the facet of a mesh. Those below them are then the number of the mesh's
    /// first `VertexRecord`, and `corner` holds the numbers of four vertices.
    static constexpr std::uint32_t facet = 3U << 28U;

    /// From the lowest bit: the *address* of the first texel in 28 bits, which counts row by row and page by page;
    /// the texture unit in 3; and whether x and y swap on the texture.
    std::uint32_t place = 0;
    /// The width and height in 15 bits each, then whether to mirror x, and y, about the pivot. Zero draws nothing.
    std::uint32_t extent = 0;
    Vec2 corner{}; ///< Where the first texel's corner goes, before mirroring.
};

/// A quad in half the bytes. Most small frames have one: see `narrowed`.
struct NarrowQuad {
    std::uint32_t place; ///< As in `Quad`.
    /// The width and height in 7 bits each; the corner's x and y in 8 bits each, in halves of a texel from -64; and
    /// then whether to mirror x, and y.
    std::uint32_t extent;
};

/// The quad with another corner. Makes `fits` false unless it can hold that, to within a 100,000th of a texel.
inline NarrowQuad with_corner(NarrowQuad quad, Vec2 corner, bool& fits) noexcept {
    // A number of halves from -64 becomes the top 8 bits of the fraction of a float that is from 128 to 256.
    const auto both = std::bit_cast<std::uint64_t>(corner + Vec2{192, 192});
    constexpr auto least = std::bit_cast<std::uint64_t>(Vec2{128, 128});
    constexpr std::uint64_t x = 255U << 15U;
    constexpr std::uint64_t y = x << 32U;
    if ((both & ~(x | y)) != least) [[unlikely]] {
        fits = false;
    }
    const auto bits = static_cast<std::uint32_t>((both & x) >> 1U | (both & y) >> 25U);
    return {quad.place, (quad.extent & ~(0xFFFFU << 14U)) | bits};
}

/// Makes `fits` false if the result is not the same quad.
inline NarrowQuad narrowed(const Quad& quad, bool& fits) noexcept {
    constexpr std::uint32_t width = 127;
    constexpr std::uint32_t height = width << 15U;
    constexpr std::uint32_t mirrors = 3U << Quad::mirror_shift;
    if ((quad.extent & ~(width | height | mirrors)) != 0) [[unlikely]] {
        fits = false;
    }
    return with_corner({quad.place, (quad.extent & (width | mirrors)) | (quad.extent & height) >> 8U}, quad.corner,
                       fits);
}

/// Where a quad lies in its untrimmed frame, in texels. Along an axis that the quad mirrors, both are negated.
struct FrameWindow {
    Vec2 first{};    ///< The corner of its first texel, from the frame's top left.
    Vec2 size{1, 1}; ///< Of the frame.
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
