#pragma once

#include "pose/rig.hpp"

#include <flipsheet/pose/pose.hpp>

namespace flipsheet {

/// A bone in its skeleton's space.
struct PlacedBone {
    Affine placement;
    Mat2 own_matrix; ///< Relative to its parent.
    /// Its own scale, or the product of its ancestors' too unless the skeleton `distorts_children`.
    Vec2 scale;
    float opacity;
    bool is_placed = false;
};

/// Combines each bone with its parent, and applies the IK constraints and the aims. An absent bone is not placed.
void place_bones(const Rig& rig, const LocalPose& pose, std::span<const BoneAim> aims, std::vector<PlacedBone>& bones);

} // namespace flipsheet
