#pragma once

#include <flipsheet/math/geometry.hpp>

#include <string>

namespace flipsheet {

/// How a sprite follows its owner, whose position, scale, rotation, flips and layer it takes.
struct Attachment {
    std::string socket{}; ///< Of the owner's frames; empty for the pivot. Where a frame lacks it, the sprite is hidden.
    Vec2 offset{};        ///< From there, in the owner's pixels.
    /// Above the owner if positive, below if negative; from -100 to 100. Across sheets it needs an ordered layer.
    int order = 1;
    /// Makes it a layer of one character, with no clock of its own. It shows its own sheet's clip named
    /// `clip_prefix` + the name of the owner's, at the same place in its frames; failing that, the owner's frame
    /// number.
    bool share_clock = false;
    std::string clip_prefix{};
};

} // namespace flipsheet
