#pragma once

#include "pose/rig.hpp"

#include <flipsheet/pose/pose.hpp>

namespace flipsheet {

/// Reads the keyframes of a stance's layers, and blends them. It keeps its memory from one stance to the next.
class LayerBlender {
public:
    const LocalPose& blend(const Rig& rig, std::span<const PoseLayer> layers);
    [[nodiscard]] const LocalPose& pose() const noexcept { return pose_; }
    /// The vertices of an item's mesh, as the layers of the last `blend` deform them. `bone` is that of its slot.
    std::span<const Vec2> deformed(const Rig& rig, std::span<const PoseLayer> layers, const ItemDesc& item, int bone);

private:
    LocalPose pose_;
    LocalPose layer_;
    std::vector<float> weights_; ///< Of each layer, for each bone. Empty if there is one layer, and that is all.
    std::vector<Vec2> vertices_;
};

} // namespace flipsheet
