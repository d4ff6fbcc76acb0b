#pragma once

#include "skeleton/sheet_skeleton.hpp"
#include "sprites/shapes/shape.hpp"

namespace flipsheet {

/// What a sprite that is a track does to its parent.
struct TrackRole {
    std::string bone{};
    Time fade_out{};         ///< Before it despawns at its end.
    std::uint32_t order = 0; ///< Greater for a later track of that parent.
};

/// Replaces the skeleton's `layers` by what a sprite's clip, its fades and its tracks come to. There are none unless
/// it shows a pose frame.
void list_pose_layers(const ShapeContext& sprite, SheetSkeleton& skeleton);
/// Returns whether that would be one layer, and if so gives it to `layer`. It may change the skeleton's `layers`.
bool find_only_layer(const ShapeContext& sprite, SheetSkeleton& skeleton, PoseLayer& layer);

} // namespace flipsheet
