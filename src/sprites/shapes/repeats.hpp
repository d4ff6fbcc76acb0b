#pragma once

#include "sprites/shapes/part.hpp"

#include <functional>

namespace flipsheet {

/// A frame whose top left is at the origin, and its copies side by side.
struct Repeats {
    /// How far the copies go on. Further out, a float could not place one to half a pixel.
    static constexpr float reach = 1 << 22;

    const Frame& art;
    std::uint32_t frame; ///< The number of `art`.
    Vec2 scale{1, 1};
    bool along_x = false;
    bool along_y = false;

    /// Nothing if it cannot be drawn.
    [[nodiscard]] std::optional<Bounds> bounds() const noexcept;
    /// Calls `visit(part, its top left)` for each copy that reaches into an area. The part is still to be moved there.
    /// Of millions, it visits only those in the middle.
    void for_each_in(const Bounds& area, const std::function<void(const Part&, Vec2)>& visit) const;
};

} // namespace flipsheet
