#include "math/color.hpp"
#include "math/rect.hpp"
#include "pose/bones.hpp"
#include "pose/local_pose.hpp"

namespace flipsheet {

/// The working memory for one skeleton.
struct Pose::Level {
    LayerBlender blender;
    std::vector<PlacedBone> bones;
    std::vector<Affine> bindings; ///< Each takes the vertices of the mesh at hand to where one bone puts them.
};

namespace {

int skinned(const SkeletonDesc& desc, std::span<const int> skins, int item) noexcept {
    for (std::size_t i = skins.size(); i-- > 0;) {
        if (skins[i] < 0 || skins[i] >= std::ssize(desc.skins)) {
            continue;
        }
        const std::vector<std::pair<int, int>>& items = desc.skins[skins[i]].items;
        if (const auto found = std::ranges::lower_bound(items, std::pair(item, -1));
            found != items.end() && found->first == item) {
            return found->second;
        }
    }
    return item;
}

/// What the skeleton that a slot shows is playing.
PoseLayer nested_layer(const Skeleton& nested, const ItemDesc& item, const LocalPose::Slot& slot) noexcept {
    const std::vector<AnimationDesc>& all = nested.desc().animations;
    const int number = slot.plays >= 0 && slot.plays < std::ssize(all) ? slot.plays : item.animation;
    const Time length = all[number].length;
    const Time time = std::max(slot.now - slot.started, Time{});
    const bool has_ended = length == Time::zero() || (all[number].repeat > 0 && time / length >= all[number].repeat);
    return {number, has_ended ? length : time % length};
}

} // namespace

Pose::Pose() = default;
Pose::Pose(Pose&& other) noexcept = default;
Pose& Pose::operator=(Pose&& other) noexcept = default;
Pose::~Pose() = default;

void Pose::set(const Skeleton& skeleton, const Stance& stance) {
    items_.clear();
    vertices_.clear();
    levels_.resize(std::max<std::size_t>(levels_.size(), Rig::of(skeleton).depth));
    add(skeleton, stance, 0, -1);
}

void Pose::add(const Skeleton& skeleton, const Stance& stance, std::size_t depth, int outer) {
    const Rig& rig = Rig::of(skeleton);
    Level& level = levels_[depth];
    const LocalPose& local = level.blender.blend(rig, stance.layers);
    place_bones(rig, local, stance.aims, level.bones);
    for (const int number : *local.order) {
        const SlotDesc& slot = rig.desc.bone_slots[number];
        const LocalPose::Slot& own = local.slots[number];
        const PlacedBone& bone = level.bones[slot.bone];
        const int shown = stance.skins.empty() ? own.item : skinned(rig.desc, stance.skins, own.item);
        if (shown < 0 || !bone.is_placed) {
            continue;
        }
        const ItemDesc& item = rig.desc.items[shown];
        PosedItem& posed = items_.emplace_back(
            PosedItem{&skeleton, &slot, &item, bone.placement * item.placement, own.color, slot.additive, outer});
        if (rig.has_opacity) {
            const float opacity = bone.opacity > 0 ? std::min(bone.opacity, 1.0F) : 0;
            posed.color.a = static_cast<std::uint8_t>(std::floor(opacity * static_cast<float>(posed.color.a) + 0.5F));
        }
        if (outer >= 0) {
            posed.placement = items_[outer].placement * posed.placement;
            posed.color = multiplied(posed.color, items_[outer].color);
            posed.additive |= items_[outer].additive;
        }
        if (item.kind == ItemDesc::Kind::mesh) {
            posed.first_vertex = static_cast<std::uint32_t>(vertices_.size());
            add_vertices(level, stance, posed);
        } else if (item.kind == ItemDesc::Kind::skeleton) {
            const Skeleton& nested = rig.desc.nested[item.skeleton];
            const PoseLayer layer = nested_layer(nested, item, own);
            add(nested, {.layers = {&layer, 1}}, depth + 1, static_cast<int>(items_.size() - 1));
        }
    }
}

void Pose::add_vertices(Level& level, const Stance& stance, const PosedItem& posed) {
    const ItemDesc& item = *posed.item;
    const std::span<const Vec2> own =
        level.blender.deformed(Rig::of(*posed.skeleton), stance.layers, item, posed.slot->bone);
    vertices_.resize(vertices_.size() + own.size());
    Vec2* const out = vertices_.data() + posed.first_vertex;
    if (item.bindings.empty()) {
        std::ranges::transform(own, out,
                               [placement = posed.placement](Vec2 vertex) { return placement.apply(vertex); });
        return;
    }
    level.bindings.clear();
    for (const auto& [bone, to_bone] : item.bindings) {
        level.bindings.push_back(level.bones[bone].is_placed ? level.bones[bone].placement * to_bone : to_bone);
    }
    for (const auto& [vertex, binding, weight] : item.weights) {
        out[vertex] += level.bindings[binding].apply(own[vertex]) * weight;
    }
    for (std::size_t i = 0; posed.outer >= 0 && i < own.size(); ++i) {
        out[i] = items_[posed.outer].placement.apply(out[i]);
    }
}

std::optional<Affine> Pose::bone(int number) const noexcept {
    const bool is_there =
        !levels_.empty() && number >= 0 && number < std::ssize(levels_[0].bones) && levels_[0].bones[number].is_placed;
    return is_there ? std::optional(levels_[0].bones[number].placement) : std::nullopt;
}

int Pose::parent(int number) const noexcept {
    return bone(number) ? levels_[0].blender.pose().tree->parents[number] : -1;
}

std::optional<Box> Pose::box(std::string_view name) const noexcept {
    const auto found = std::ranges::find_if(items_, [name](const PosedItem& posed) {
        return posed.item->kind == ItemDesc::Kind::box && (posed.slot->name == name || posed.item->name == name);
    });
    return found != items_.end() ? std::optional(found->placement.apply(found->item->area)) : std::nullopt;
}

Bounds Pose::bounds() const noexcept {
    std::optional<Bounds> all;
    for (const PosedItem& posed : items_) {
        const ItemDesc& item = *posed.item;
        if (posed.color.a > 0 && (item.kind == ItemDesc::Kind::image || item.kind == ItemDesc::Kind::mesh)) {
            const Bounds own = item.kind == ItemDesc::Kind::image
                                   ? posed.placement.apply(item.area).bounds()
                                   : around_all(vertices().subspan(posed.first_vertex, item.mesh.vertices.size()));
            all = around_both(all.value_or(own), own);
        }
    }
    return all.value_or(Bounds{});
}

} // namespace flipsheet
