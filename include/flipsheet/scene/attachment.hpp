#pragma once

#include <flipsheet/math/geometry.hpp>
#include <flipsheet/sprites/inherit.hpp>

#include <string>

namespace flipsheet {

/// How a sprite follows its parent. `offset` and the last four fields are its *local transform*: each counts only if
/// the sprite inherits that value, and is then applied on top of the parent's.
struct Attachment {
    /// Of the parent's frames, or a bone of its skeleton, with which the sprite then turns; empty for the pivot.
    /// Where a frame lacks it, the sprite is hidden.
    std::string socket{};
    Vec2 offset{}; ///< From there, in pixels that are scaled, turned and flipped by what it inherits.
    /// Above the parent if positive, below if negative; from -100 to 100.
    int order = 1;
    /// Makes it a layer of one character, with no clock of its own. It shows its own sheet's clip named
    /// `clip_prefix` + the name of the parent's, at the same place in its frames; failing that, the parent's frame
    /// number.
    bool share_clock = false;
    std::string clip_prefix{};
    Inherit inherit = Inherit::usual;
    Vec2 scale{1, 1};
    float rotation = 0; ///< It turns the other way while an inherited flip mirrors the sprite.
    bool flip_x = false;
    bool flip_y = false;
};

} // namespace flipsheet
