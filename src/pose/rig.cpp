#include "pose/rig.hpp"
#include "core/concat.hpp"
#include "core/files.hpp"

#include <numeric>

namespace flipsheet {
namespace {

Rig::Names numbers_by_name(const auto& things) {
    Rig::Names names;
    for (std::size_t i = 0; i < things.size(); ++i) {
        names.emplace(things[i].name, static_cast<int>(i));
    }
    return names;
}

std::optional<int> number_in(const Rig::Names& names, std::string_view name) noexcept {
    const auto found = names.find(name);
    return found != names.end() ? std::optional(found->second) : std::nullopt;
}

/// For a bone that still waits for others, of which `needs` has one for each such bone.
[[noreturn]] void refuse_bone_cycle(const Rig& rig, const std::vector<int>& needs, int bone) {
    for (std::size_t step = 0; step < needs.size(); ++step) {
        bone = needs[bone]; // That many steps end within the cycle.
    }
    std::string names = concat("'", rig.desc.bones[bone].name, "'");
    for (int next = needs[bone]; names.size() < 200; next = needs[next]) {
        names += concat(" -> '", rig.desc.bones[next].name, "'");
        if (next == bone) {
            break;
        }
    }
    throw Error(ErrorCode::invalid_argument, concat("a cycle of bones, each of which depends on the next: ", names));
}

BoneTree tree_of(const Rig& rig, std::vector<int> parents) {
    const std::size_t count = parents.size();
    std::vector<std::pair<int, int>> edges; // A bone, and one that must wait for it.
    for (int bone = 0; bone < std::ssize(parents); ++bone) {
        if (parents[bone] >= 0) {
            edges.emplace_back(parents[bone], bone);
        }
    }
    for (const IkDesc& ik : rig.desc.iks) {
        edges.emplace_back(ik.target, rig.root_of(ik));
    }
    std::ranges::sort(edges);
    std::vector<int> waits(count);
    std::ranges::for_each(edges, [&](const auto& edge) { ++waits[edge.second]; });
    BoneTree tree{std::move(parents), {}};
    for (int bone = 0; bone < std::ssize(waits); ++bone) {
        if (waits[bone] == 0) {
            tree.order.push_back(bone);
        }
    }
    for (std::size_t done = 0; done < tree.order.size(); ++done) {
        const int bone = tree.order[done];
        for (auto edge = std::ranges::lower_bound(edges, std::pair(bone, 0));
             edge != edges.end() && edge->first == bone; ++edge) {
            if (--waits[edge->second] == 0) {
                tree.order.push_back(edge->second);
            }
        }
    }
    if (tree.order.size() < count) {
        std::vector<int> needs(count);
        for (const auto& [first, then] : edges) {
            needs[then] = waits[first] > 0 ? first : needs[then];
        }
        refuse_bone_cycle(rig, needs, static_cast<int>(std::ranges::max_element(waits) - waits.begin()));
    }
    std::erase_if(tree.order, [&](int bone) { return tree.parents[bone] == AnimationDesc::absent; });
    return tree;
}

void set_rest(Rig& rig) {
    const SkeletonDesc& desc = rig.desc;
    std::vector<int> parents;
    for (const BoneDesc& bone : desc.bones) {
        parents.push_back(bone.parent);
        rig.rules.push_back(
            {desc.distorts_children && bone.inherits_position && bone.inherits_rotation && bone.inherits_scale,
             bone_matrix(bone.rotation, bone.skew, bone.scale)});
        rig.rest.bones.push_back({bone.position, bone.scale, bone.rotation, bone.skew, 1});
    }
    for (const SlotDesc& slot : desc.bone_slots) {
        rig.rest.slots.push_back({slot.item, slot.color});
    }
    for (const IkDesc& ik : desc.iks) {
        rig.rules[rig.root_of(ik)].iks.push_back(static_cast<int>(rig.rest.iks.size()));
        rig.rest.iks.push_back({ik.weight, ik.bends_clockwise});
    }
    rig.tree = tree_of(rig, std::move(parents));
    rig.order.resize(desc.bone_slots.size());
    std::iota(rig.order.begin(), rig.order.end(), 0);
    rig.rest.tree = &rig.tree;
    rig.rest.order = &rig.order;
}

} // namespace

Rig::Rig(SkeletonDesc description) : desc(std::move(description)) {
    if (desc.animations.empty()) {
        desc.animations.push_back({.name = "default"});
    }
    at_place(concat("skeleton '", desc.name, "'"), [this] {
        check_skeleton(desc);
        set_rest(*this);
        for (AnimationDesc& animation : desc.animations) {
            std::ranges::stable_sort(animation.meshes, {}, &MeshKeys::item);
            has_opacity |=
                std::ranges::any_of(animation.bones, [](const BoneKeys& keys) { return !keys.opacity.empty(); });
            timelines.push_back(timelines_of(animation));
            trees.emplace_back();
            for (const Keyframe<std::vector<int>>& key : animation.parents) {
                trees.back().push_back(
                    at_place(concat("animation '", animation.name, "'"), [&] { return tree_of(*this, key.value); }));
            }
        }
        measure_rig(*this);
    });
    std::ranges::for_each(desc.skins, [](SkinDesc& skin) { std::ranges::sort(skin.items); });
    for (const ItemDesc& item : desc.items) {
        layouts.emplace_back().set(item.mesh);
    }
    bones = numbers_by_name(desc.bones);
    slots = numbers_by_name(desc.bone_slots);
    skins = numbers_by_name(desc.skins);
    animations = numbers_by_name(desc.animations);
}

Skeleton::Skeleton(SkeletonDesc desc) : rig_(std::make_shared<const Rig>(std::move(desc))) {}

const SkeletonDesc& Skeleton::desc() const noexcept { return rig_->desc; }
std::optional<int> Skeleton::find_bone(std::string_view name) const noexcept { return number_in(rig_->bones, name); }
std::optional<int> Skeleton::find_slot(std::string_view name) const noexcept { return number_in(rig_->slots, name); }
std::optional<int> Skeleton::find_skin(std::string_view name) const noexcept { return number_in(rig_->skins, name); }
std::optional<int> Skeleton::find_animation(std::string_view name) const noexcept {
    return number_in(rig_->animations, name);
}

} // namespace flipsheet
