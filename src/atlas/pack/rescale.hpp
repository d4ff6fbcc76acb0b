#pragma once

#include <flipsheet/atlas/atlas.hpp>

#include <cstdint>

namespace flipsheet {

/// The whole pixels that cover a rectangle at 1 / `scale` of its size.
Rect covering(const Rect& rect, double scale);

/// The frames at 1 / `scale` of their size, packed afresh. Throws `Error` if the pages would have over `most_pixels`.
Atlas rescale(const Atlas& atlas, double scale, std::uint64_t most_pixels);

} // namespace flipsheet
