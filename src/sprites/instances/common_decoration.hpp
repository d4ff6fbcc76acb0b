#pragma once

#include "sprites/order/view.hpp"

namespace flipsheet {

/// The one decoration, such as a shadow, that every top of a sorted batch shows alike. Its position and its quad follow
/// from its member's. So they are made as those are put in order, and only half as much is listed.
struct CommonDecoration {
    DrawnDecoration drawn;
    Vec2 offset; ///< From where its member is drawn.

    /// Nothing unless the batch has one, and every top is a plain sprite with no pivot of its own.
    static std::optional<CommonDecoration> of(const SpriteStore& store, const Batch& batch) noexcept;
};

} // namespace flipsheet
