#pragma once

#include "core/memory.hpp"
#include "math/affine.hpp"
#include "pose/bone_timeline.hpp"
#include "pose/mesh_layout.hpp"

#include <flipsheet/pose/skeleton.hpp>

#include <map>

namespace flipsheet {

FLIPSHEET_INLINE Mat2 bone_matrix(float rotation, float skew, Vec2 scale) noexcept {
    const Mat2 turned = turning_by(rotation);
    return {turned.x * scale.x, (skew != 0 ? turning_by(rotation + skew).y : turned.y) * scale.y};
}

/// Which bone hangs on which.
struct BoneTree {
    std::vector<int> parents;
    std::vector<int>
        order; ///< The bones that are there. Each is after its parent, and the targets that it reaches for.
};

/// All that the animations say of a skeleton at one moment, before any bone is combined with its parent.
struct LocalPose {
    struct Bone {
        Vec2 position;
        Vec2 scale;
        float rotation;
        float skew;
        float opacity;
    };
    struct Slot {
        int item;
        Color color;
        int plays = -1; ///< As in `NestedPlay`.
        Time started{}; ///< When it began that.
        Time now{};     ///< Both are times of the animation that has chosen the item.
    };
    struct Ik {
        float weight;
        bool bends_clockwise;
    };

    std::vector<Bone> bones;
    std::vector<Slot> slots;
    std::vector<Ik> iks;
    const BoneTree* tree = nullptr;
    const std::vector<int>* order = nullptr;
};

/// What a `Skeleton` holds: its description, and all that follows from that. It points into itself.
struct Rig {
    using Names = std::map<std::string_view, int>;
    /// How a bone is placed.
    struct Rule {
        bool inherits_all = true;
        Mat2 rest_matrix{};     ///< Relative to its parent.
        std::vector<int> iks{}; ///< Those that begin at it.
    };

    /// Throws `Error` as `Skeleton` does.
    explicit Rig(SkeletonDesc description);
    Rig(const Rig&) = delete;
    Rig& operator=(const Rig&) = delete;

    static const Rig& of(const Skeleton& skeleton) noexcept { return *skeleton.rig_; }
    /// The bone at which a constraint begins.
    [[nodiscard]] int root_of(const IkDesc& ik) const noexcept {
        return ik.turns_parent ? desc.bones[ik.bone].parent : ik.bone;
    }

    SkeletonDesc desc; ///< Its skins' items, and its animations' `meshes`, are in order of item.
    Names bones, slots, skins, animations;
    std::vector<Rule> rules;
    BoneTree tree;
    std::vector<std::vector<BoneTree>> trees;         ///< For each animation's keyframes of `parents`.
    std::vector<std::vector<BoneTimeline>> timelines; ///< By animation.
    std::vector<int> order;
    LocalPose rest;
    std::vector<MeshLayout> layouts; ///< By item.
    bool has_opacity = false;        ///< Whether any bone has keyframes for that.

    // These count the nested skeletons too.
    int depth = 1;
    int frames = 0;             ///< One more than the greatest that it shows.
    std::size_t most_bones = 0; ///< In any pose, as are the next two.
    std::size_t most_items = 0;
    std::size_t most_vertices = 0;
    /// No bone or item is further from the origin, however the animations are blended and the bones are turned.
    float reach = 0;
    float stretch = 0; ///< No item is scaled by more.
};

/// Throws `Error` for a wrong index, or a value that is out of range.
void check_skeleton(const SkeletonDesc& desc);
/// Sets the rig's counts and its reach.
void measure_rig(Rig& rig);

} // namespace flipsheet
