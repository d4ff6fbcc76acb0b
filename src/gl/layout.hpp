#pragma once

#include <flipsheet/atlas/atlas.hpp>

#include <array>
#include <cstdint>
#include <vector>

namespace flipsheet::gl {

/// A frame as the vertex shader reads it: a rectangle of texels, and where that lies from the pivot.
struct Quad {
    static constexpr int max_side = 1 << 14; ///< Of a texture.
    static constexpr unsigned unit_shift = 28;
    static constexpr unsigned mirror_shift = 30;

    /// From the lowest bit: x and y in 14 bits each, the texture unit in 3, and whether x and y swap on the texture.
    std::uint32_t place = 0;
    /// The width and height in 15 bits each, then whether to mirror x, and y, about the pivot. Zero draws nothing.
    std::uint32_t extent = 0;
    Vec2 corner{}; ///< Where the first texel's corner goes, before mirroring.
};

/// Where a quad lies in its untrimmed frame, for the fragment hook: uv = origin + scale × texels from the corner.
struct FrameWindow {
    Vec2 origin{};
    Vec2 scale{};
};

/// Where an atlas's frames are on its one texture.
struct Layout {
    Size size{};
    int mip_levels = 0;   ///< Beyond the first.
    bool gutters = false; ///< Whether a sample that strays a texel from its frame still finds that frame's edge.
    std::size_t palette_rows = 1;
    std::vector<Quad> quads{};          ///< By palette row, then by frame.
    std::vector<FrameWindow> windows{}; ///< By frame.
};

struct Stitched {
    Layout layout;
    Image image; ///< Premultiplied.
};

/// The frames where they lie on the atlas's only page. Throws `Error` if that is larger than `max_side`.
Layout layout_in_place(const Atlas& atlas, int max_side, bool bottom_up);

/// Copies the frames of every page, in every palette row, onto one image: upright, without their clear borders, and
/// with the gutters that their filter needs. A single page is taken as it is, where that would not fit or would waste
/// memory, and the picture would be the same. Throws `Error` if `max_side` is not enough, or a page has no pixels.
Stitched stitch(const Atlas& atlas, int max_side);

} // namespace flipsheet::gl
