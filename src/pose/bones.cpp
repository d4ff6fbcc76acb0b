#include "pose/bones.hpp"
#include "math/rect.hpp"

namespace flipsheet {
namespace {

bool is_mirrored(const Mat2& matrix) noexcept { return cross(matrix.x, matrix.y) < 0; }

/// The direction of a bone's rotation: that of its x axis, but for a negative scale.
Vec2 heading_of(const PlacedBone& bone) noexcept {
    const Mat2& matrix = bone.placement.matrix;
    return bone.scale.x != 0 ? direction_of(bone.scale.x < 0 ? -matrix.x : matrix.x)
                             : direction_of(Vec2{matrix.y.y, -matrix.y.x} * bone.scale.y);
}

/// A share of the short turn from one direction to another.
FLIPSHEET_INLINE Mat2 turn_between(Vec2 from, Vec2 to, float share) noexcept {
    const Vec2 whole = direction_of({dot(from, to), cross(from, to)});
    return share >= 1 ? turning_to(whole) : turning_by(angle_of(whole) * share);
}

void point_at(Affine& bone, Vec2 point, float weight) noexcept {
    bone.matrix = turn_between(bone.matrix.x, point - bone.origin, weight) * bone.matrix;
}

/// For a bone that does not simply have its parent's matrix before its own.
Mat2 partly_inherited(const BoneDesc& desc, const LocalPose::Bone& own, const Mat2& local,
                      const PlacedBone& parent) noexcept {
    const Mat2& above = parent.placement.matrix;
    if (desc.inherits_scale) {
        return desc.inherits_rotation ? above * local : above * turning_to(heading_of(parent)).mirrored() * local;
    }
    if (!desc.inherits_rotation) {
        return local;
    }
    const Mat2 turned = turning_to(direction_of(above.x));
    if (!is_mirrored(above)) {
        return turned * local;
    }
    const Vec2 scale{own.scale.x, desc.inherits_reflection ? -own.scale.y : own.scale.y};
    return turned * bone_matrix(-own.rotation, own.skew, scale);
}

class BonePlacer {
public:
    BonePlacer(const Rig& rig, const LocalPose& pose, std::span<PlacedBone> bones) noexcept
        : rig_(rig), pose_(pose), bones_(bones) {}

    FLIPSHEET_INLINE void place(int number) const noexcept {
        const LocalPose::Bone& own = pose_.bones[number];
        const int above = pose_.tree->parents[number];
        PlacedBone& bone = bones_[number];
        if (above < 0) {
            bone = {{bone.own_matrix, own.position}, bone.own_matrix, own.scale, own.opacity, true};
            return;
        }
        const PlacedBone& parent = bones_[above];
        bone.scale = own.scale;
        bone.opacity = own.opacity * parent.opacity;
        bone.is_placed = true;
        if (rig_.rules[number].inherits_all) [[likely]] {
            bone.placement = parent.placement * Affine{bone.own_matrix, own.position};
        } else {
            place_apart(rig_.desc.bones[number], own, parent, bone);
        }
    }

    /// The first bone of the constraint has been placed, as has its target.
    void reach(int number) const noexcept {
        const IkDesc& ik = rig_.desc.iks[number];
        const float weight = std::clamp(pose_.iks[number].weight, 0.0F, 1.0F);
        const Vec2 target = bones_[ik.target].placement.origin;
        Affine& lower = bones_[ik.bone].placement;
        if (ik.turns_parent) {
            const int root = rig_.root_of(ik);
            const int above = pose_.tree->parents[root];
            const bool clockwise =
                pose_.iks[number].bends_clockwise != (above >= 0 && is_mirrored(bones_[above].placement.matrix));
            place(ik.bone);
            Affine& upper = bones_[root].placement;
            const Vec2 to_joint = lower.origin - upper.origin;
            const Vec2 wanted =
                joint_direction(length_of(to_joint), length_of(lower.matrix.x * rig_.desc.bones[ik.bone].length),
                                target - upper.origin, clockwise);
            const Mat2 turn = turn_between(to_joint, wanted, weight);
            upper.matrix = turn * upper.matrix;
            lower.origin = upper.origin + turn * to_joint;
            // The lower bone keeps its angle to the upper one, and then makes its share of the turn that is left.
            const Mat2 whole = weight >= 1 ? turn : turn_between(to_joint, wanted, 1);
            lower.matrix = turn_between(whole * lower.matrix.x, target - lower.origin, weight) * turn * lower.matrix;
        } else {
            point_at(lower, target, weight);
        }
    }

private:
    /// Which way the upper of two bones of those lengths goes, so that the lower ends as near to `target` as it can.
    static Vec2 joint_direction(float upper, float lower, Vec2 target, bool clockwise) noexcept {
        const float distance = length_of(target);
        if (upper + lower <= distance || distance + lower <= upper) {
            return target;
        }
        if (distance + upper <= lower) {
            return -target;
        }
        const float along = (upper * upper - lower * lower + distance * distance) / (2 * distance);
        const float aside = std::sqrt(std::max(upper * upper - along * along, 0.0F));
        return turning_to(direction_of(target)) * Vec2{along, clockwise ? -aside : aside};
    }

    void place_apart(const BoneDesc& desc, const LocalPose::Bone& own, const PlacedBone& parent,
                     PlacedBone& bone) const noexcept {
        bone.placement.origin = desc.inherits_position ? parent.placement.apply(own.position) : own.position;
        if (rig_.desc.distorts_children || !desc.inherits_rotation || !desc.inherits_scale) {
            bone.placement.matrix = partly_inherited(desc, own, bone.own_matrix, parent);
            return;
        }
        const float rotation = parent.scale.x * parent.scale.y < 0 ? -own.rotation : own.rotation;
        bone.scale = times(parent.scale, own.scale);
        bone.placement.matrix = turning_to(heading_of(parent)) * bone_matrix(rotation, own.skew, bone.scale);
    }

    const Rig& rig_;
    const LocalPose& pose_;
    std::span<PlacedBone> bones_;
};

void follow_aim(const BoneAim& aim, Affine& bone) noexcept {
    if (const float weight = std::min(aim.weight, 1.0F); weight > 0 && aim.moves) {
        bone.origin += (aim.point - bone.origin) * weight;
    } else if (weight > 0) {
        point_at(bone, aim.point, weight);
    }
}

} // namespace

void place_bones(const Rig& rig, const LocalPose& pose, std::span<const BoneAim> aims, std::vector<PlacedBone>& bones) {
    bones.resize(pose.bones.size());
    for (std::size_t i = 0; i < bones.size(); ++i) { // None of these waits for another, as it would below.
        const LocalPose::Bone& own = pose.bones[i];
        const LocalPose::Bone& rest = rig.rest.bones[i];
        const bool is_at_rest = same_bits(own.rotation, rest.rotation) && same_bits(own.skew, rest.skew) &&
                                same_bits(own.scale, rest.scale);
        bones[i].own_matrix = is_at_rest ? rig.rules[i].rest_matrix : bone_matrix(own.rotation, own.skew, own.scale);
        bones[i].is_placed = false;
    }
    const BonePlacer placer(rig, pose, bones);
    for (const int number : pose.tree->order) {
        if (!bones[number].is_placed) { // A constraint may have placed it already.
            placer.place(number);
        }
        for (const int ik : rig.rules[number].iks) {
            placer.reach(ik);
        }
        for (const BoneAim& aim : aims) {
            if (aim.bone != number) {
                continue;
            }
            follow_aim(aim, bones[number].placement);
            for (const int ik : rig.rules[number].iks) { // The aim overrules it, so the lower bone simply follows.
                bones[rig.desc.iks[ik].bone].is_placed = rig.desc.iks[ik].bone == number;
            }
        }
    }
}

} // namespace flipsheet
