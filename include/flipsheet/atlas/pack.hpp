#pragma once

#include <flipsheet/atlas/atlas.hpp>

#include <vector>

namespace flipsheet {

struct PackOptions {
    int max_side = 4096; ///< Of a page. What does not fit goes on further pages.
    int padding = 2;     ///< Transparent pixels between frames.
    int extrude = 0;     ///< Copies of each frame's edge pixels around it, for engines whose filters bleed.
    bool trim = true;    ///< Leaves out transparent borders. A blank frame keeps one pixel, as other engines need.
};

/// Packs all the frames of `atlases`, in order, onto new pages with straight alpha. None is turned, and identical ones
/// share their pixels. Sampling and palette are those of the first. The same input gives the same result on every
/// platform. Throws `Error` if a frame does not fit on a page, or lies in a host's texture.
FLIPSHEET_API Atlas pack(const std::vector<Atlas>& atlases, const PackOptions& options = {});

} // namespace flipsheet
