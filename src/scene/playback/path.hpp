#pragma once

#include "sprites/shapes/shape.hpp"

#include <flipsheet/anim/time.hpp>

namespace flipsheet {

/// Where a sprite has been of late, by a clock of its own. Between two points it moved evenly.
class Path {
public:
    /// The sprite's placement is noted this often, in the scene's time. The path takes as long to get to a new one, so
    /// nothing that is past ever changes.
    static constexpr Time interval = Time(std::chrono::seconds(1)) / 60;

    struct Point {
        Time time;
        Affine placement;
    };

    std::size_t most_points = 14; ///< With more, those are dropped that make the least difference.
    bool jumps = false;           ///< It is to go to the next placement at once, and not through the places between.

    /// From the oldest. There are none until the first is noted, and only one while the sprite is at rest.
    [[nodiscard]] std::span<const Point> points() const noexcept { return points_; }
    [[nodiscard]] Time now() const noexcept { return now_; }
    [[nodiscard]] bool is_moving() const noexcept { return points_.size() > 1; }
    /// Whether the sprite left out the way from that point to the next, or from the last to where it is.
    [[nodiscard]] bool jumps_after(std::size_t point) const noexcept {
        return point + 1 < points_.size() ? points_[point + 1].time - points_[point].time == Time{1} : jumps;
    }
    /// The placement at a time. There are some points.
    [[nodiscard]] Affine at(Time time) const noexcept;

    void pass(Time time) noexcept { now_ += is_moving() ? std::min(time, longest_memory) : Time{}; }
    /// Notes the placement that the sprite has now, and forgets what is older than `memory`. Returns whether the points
    /// have changed.
    bool note(const Affine& placement, Time memory);
    void clear() noexcept;

    void save(Writer& out) const;
    void load(Reader& in);

private:
    static constexpr Time longest_memory = std::chrono::hours(1);

    void drop_least_point();

    std::vector<Point> points_;
    Time now_{};
};

/// The class of each shape whose kind `keeps_path`. Each update brings its path up to date.
class PathShape : public Shape {
public:
    Path path;

    /// For how much of its sprite's own time it needs to know where that has been.
    [[nodiscard]] virtual Time memory(const ShapeContext& sprite) const noexcept = 0;
};

} // namespace flipsheet
