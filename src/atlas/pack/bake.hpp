#pragma once

#include "atlas/pack/texture_layout.hpp"

namespace flipsheet {

struct BakedAtlas {
    Layout layout;
    Image image; ///< Premultiplied.
};

/// Copies the frames of every page, in every palette row, onto one image: upright, without their clear borders, and
/// with the gutters that their filter needs. A single page is taken as it is, where that would not fit or would waste
/// memory, and the picture would be the same. Throws `Error` if `max_side` is not enough, or a page has no pixels.
BakedAtlas bake(const Atlas& atlas, int max_side);

} // namespace flipsheet
