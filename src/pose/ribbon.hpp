#pragma once

#include <flipsheet/pose/mesh.hpp>

// A *ribbon* is a strip of triangles between *ribs*, each of which is two vertices.
namespace flipsheet {

/// How a ribbon is at one place along it.
struct RibbonPoint {
    Vec2 middle{};
    float width = 0;
    float u = 0; ///< Of the frame.
    Color color = white;
};

/// Adds a rib that lies along `across`, which a unit vector makes as long as the point is wide.
void add_rib(Mesh& mesh, const RibbonPoint& point, Vec2 across, bool joins_the_last);

/// Adds a ribbon that lies square to the line through some points. Of those that are at one place, the last counts.
void add_line(Mesh& mesh, std::span<const RibbonPoint> points);

} // namespace flipsheet
