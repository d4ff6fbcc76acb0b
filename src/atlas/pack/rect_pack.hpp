#pragma once

#include <flipsheet/math/geometry.hpp>

#include <span>
#include <vector>

namespace flipsheet {

struct RectPlace {
    int page = 0;
    Point at{};
};

struct PackedRects {
    std::vector<RectPlace> places; ///< One for each size. An empty one is at the top left of page 0.
    std::vector<Size> pages;       ///< At least one, each just large enough and at least 1x1.
};

/// Lays rectangles out, unturned and touching, on few and roughly square pages of at most `max_side` a side.
/// Add any padding to the sizes. The result is the same on every platform, and takes time close to proportional to
/// the count. Throws `Error` if a rectangle is larger than a page.
PackedRects pack_rects(std::span<const Size> sizes, int max_side);

} // namespace flipsheet
