#pragma once

#include <flipsheet/math/geometry.hpp>

#include <cmath>
#include <optional>

namespace flipsheet {

/// The part of the plane z = 0 that a view-projection shows.
struct Frustum {
    /// One of clip x, y and w, at a point of the world.
    struct Form {
        float per_x = 0;
        float per_y = 0;
        float base = 0;

        [[nodiscard]] float at(Vec2 point) const noexcept { return per_x * point.x + per_y * point.y + base; }
        friend bool operator==(const Form&, const Form&) = default;
    };

    Form x{};
    Form y{};
    Form w{};
    Vec2 slack{}; ///< The most that |x| - w, and |y| - w, can fall over one unit of the world.

    static Frustum of(const Mat4& view_projection) noexcept;
    /// One that shows an area, and a little more to allow for rounding.
    static Frustum around(const Bounds& area) noexcept;
    /// One that shows every finite point.
    static Frustum everything() noexcept { return {.w = {0, 0, 1}}; }

    /// Whether any of a circle may be in view.
    [[nodiscard]] bool sees(Vec2 centre, float radius) const noexcept {
        return std::abs(x.at(centre)) - w.at(centre) < radius * slack.x &&
               std::abs(y.at(centre)) - w.at(centre) < radius * slack.y;
    }
    /// Whether any of an area may be in view.
    [[nodiscard]] bool sees(const Bounds& area) const noexcept;
    /// The point in the middle of the view. There is none if the plane is seen edge on.
    [[nodiscard]] std::optional<Vec2> centre() const noexcept;
    /// An area that holds all that is in view. There is none for a view in perspective.
    [[nodiscard]] std::optional<Bounds> bounds() const noexcept;

    friend bool operator==(const Frustum&, const Frustum&) = default;
};

} // namespace flipsheet
