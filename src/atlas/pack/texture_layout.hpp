#pragma once

#include <flipsheet/atlas/atlas.hpp>

#include <cstdint>
#include <vector>

namespace flipsheet {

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

/// How a frame's texels run on a texture, compared with upright.
struct Orientation {
    bool transposed = false;
    bool mirror_x = false;
    bool mirror_y = false;
};

/// Gives frame `number`, in one palette row, the quad that shows its part `shown` from the texels at `origin`.
void place(Layout& layout, std::size_t row, std::size_t number, const Frame& frame, const Rect& shown, Point origin,
           Orientation orientation = {});

/// The frames where they lie on the atlas's only page. Throws `Error` if that is larger than `max_side`.
Layout layout_in_place(const Atlas& atlas, int max_side, bool bottom_up);

} // namespace flipsheet
