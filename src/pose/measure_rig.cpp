// Bounds on all the poses of a skeleton, so that one which is out of view need never be posed.

#include "core/concat.hpp"
#include "math/affine.hpp"
#include "pose/rig.hpp"

#include <flipsheet/core/error.hpp>

namespace flipsheet {
namespace {

constexpr std::size_t most_posed_vertices = std::size_t{1} << 22U;
constexpr float farthest_reach = 1e12F;

/// No vector grows by more under the matrix.
float norm_of(const Mat2& m) noexcept {
    return (length_of({m.x.x + m.y.y, m.x.y - m.y.x}) + length_of({m.x.x - m.y.y, m.x.y + m.y.x})) / 2;
}
float larger_side(Vec2 scale) noexcept { return std::max(std::abs(scale.x), std::abs(scale.y)); }

/// How far a curve may go beyond either end, as a share of the way.
float overshoot_of(const Curve& curve) noexcept {
    float most = 0;
    std::ranges::for_each(curve.values, [&most](float value) { most = std::max({most, value - 1, -value}); });
    return most;
}

/// Raises `most` to the greatest size, by some norm, that keyframes come to.
template <class Value> void raise_to(float& most, const Keyframes<Value>& keys, auto size_of) {
    for (std::size_t i = 0; i < keys.size(); ++i) {
        const float own = size_of(keys[i].value);
        const float next = size_of(keys[std::min(i + 1, keys.size() - 1)].value);
        most = std::max(most, std::max(own, next) + overshoot_of(keys[i].curve) * (own + next));
    }
}

/// The most that something comes to, in the space of what it hangs on.
struct Extent {
    float reach = 0;
    float stretch = 0;
    std::size_t bones = 0;
    std::size_t items = 0;
    std::size_t vertices = 0;

    void include(const Extent& other) noexcept {
        *this = {std::max(reach, other.reach), std::max(stretch, other.stretch), std::max(bones, other.bones),
                 std::max(items, other.items), std::max(vertices, other.vertices)};
    }
};

class RigMeasure {
public:
    explicit RigMeasure(Rig& rig)
        : rig_(rig), desc_(rig.desc), bones_(desc_.bones.size()), deforms_(desc_.items.size()) {}

    void run() {
        measure_keyframes();
        measure_slots();
        measure_tree(rig_.tree);
        for (const std::vector<BoneTree>& trees : rig_.trees) {
            std::ranges::for_each(trees, [this](const BoneTree& tree) { measure_tree(tree); });
        }
        if (rig_.depth > Skeleton::max_nesting || std::max(rig_.most_bones, rig_.most_items) > Skeleton::max_bones ||
            rig_.most_vertices > most_posed_vertices) {
            throw Error(ErrorCode::over_limit, concat("with those that are nested in it, it is over the limit of ",
                                                      Skeleton::max_nesting, " levels, ", Skeleton::max_bones,
                                                      " bones or slots, or ", most_posed_vertices, " vertices"));
        }
    }

private:
    struct BoneExtent {
        float offset = 0; ///< From its parent.
        float scale = 0;
        float skew = 0;
        Extent held{}; ///< Of all its items.
    };

    void measure_keyframes() {
        const auto magnitude = [](float value) { return std::abs(value); };
        const auto longest = [](const VertexOffsets& value) {
            float most = 0;
            std::ranges::for_each(value.offsets, [&most](Vec2 offset) { most = std::max(most, length_of(offset)); });
            return most;
        };
        std::ranges::transform(desc_.bones, bones_.begin(), [](const BoneDesc& bone) {
            return BoneExtent{length_of(bone.position), larger_side(bone.scale), std::abs(bone.skew)};
        });
        for (const AnimationDesc& animation : desc_.animations) {
            for (const BoneKeys& keys : animation.bones) {
                raise_to(bones_[keys.bone].offset, keys.position, length_of);
                raise_to(bones_[keys.bone].scale, keys.scale, larger_side);
                raise_to(bones_[keys.bone].skew, keys.skew, magnitude);
            }
            for (const MeshKeys& keys : animation.meshes) {
                raise_to(deforms_[keys.item], keys.offsets, longest);
            }
        }
    }

    /// A vertex is a weighted sum of points that its bones hold.
    void measure_bound_mesh(const ItemDesc& item, float deform) {
        std::vector<float> sums(item.mesh.vertices.size());
        std::ranges::for_each(item.weights, [&](const VertexWeight& weight) { sums[weight.vertex] += weight.weight; });
        std::ranges::for_each(sums, [this](float sum) { greatest_sum_ = std::max(greatest_sum_, sum); });
        for (const VertexWeight& weight : item.weights) {
            const auto& [bone, to_bone] = item.bindings[weight.binding];
            bones_[bone].held.include(
                {length_of(to_bone.apply(item.mesh.vertices[weight.vertex])) + norm_of(to_bone.matrix) * deform});
        }
    }

    Extent extent_of(std::size_t number) {
        const ItemDesc& item = desc_.items[number];
        const float norm = norm_of(item.placement.matrix);
        const float deform = deforms_[item.deforms_as >= 0 ? static_cast<std::size_t>(item.deforms_as) : number];
        Extent own{length_of(item.placement.origin), norm, 0, 1, item.mesh.vertices.size()};
        if (item.kind == ItemDesc::Kind::skeleton) {
            const Rig& inner = Rig::of(desc_.nested[item.skeleton]);
            rig_.depth = std::max(rig_.depth, inner.depth + 1);
            rig_.frames = std::max(rig_.frames, inner.frames);
            return {own.reach + norm * inner.reach, norm, inner.most_bones, 1 + inner.most_items, inner.most_vertices};
        }
        if (item.kind == ItemDesc::Kind::image || item.kind == ItemDesc::Kind::mesh) {
            rig_.frames = std::max(rig_.frames, item.frame + 1);
        }
        const Box corners = Affine{}.apply(item.area);
        const bool is_mesh = item.kind == ItemDesc::Kind::mesh;
        if (is_mesh && !item.bindings.empty()) {
            measure_bound_mesh(item, deform);
            return own;
        }
        for (const Vec2 point : is_mesh ? std::span<const Vec2>(item.mesh.vertices) : corners.corners) {
            own.include({length_of(item.placement.apply(point)) + norm * deform});
        }
        return own;
    }

    void measure_slots() {
        std::vector<Extent> plain;
        while (plain.size() < desc_.items.size()) {
            plain.push_back(extent_of(plain.size()));
        }
        std::vector<Extent> items = plain;
        for (const SkinDesc& skin : desc_.skins) {
            for (const auto& [item, replacement] : skin.items) {
                items[item].include(replacement >= 0 ? plain[replacement] : Extent{});
            }
        }
        std::vector<Extent> slots(desc_.bone_slots.size());
        const auto may_show = [&](std::size_t slot, int item) {
            slots[slot].include(item >= 0 ? items[item] : Extent{});
        };
        for (const AnimationDesc& animation : desc_.animations) {
            for (const SlotKeys& keys : animation.slot_keys) {
                std::ranges::for_each(keys.item, [&](const Keyframe<int>& key) { may_show(keys.slot, key.value); });
            }
        }
        rig_.most_bones = bones_.size();
        for (std::size_t slot = 0; slot < slots.size(); ++slot) {
            may_show(slot, desc_.bone_slots[slot].item);
            bones_[desc_.bone_slots[slot].bone].held.include(slots[slot]);
            rig_.most_bones += slots[slot].bones;
            rig_.most_items += slots[slot].items;
            rig_.most_vertices += slots[slot].vertices;
        }
    }

    void measure_tree(const BoneTree& tree) {
        const auto limited_reach = [](float value) { return value < farthest_reach ? value : farthest_reach; };
        std::vector<Extent> placed(bones_.size());
        for (const int bone : tree.order) {
            const BoneExtent& own = bones_[bone];
            Extent parent = tree.parents[bone] >= 0 ? placed[tree.parents[bone]] : Extent{0, 1};
            parent.stretch = std::max(parent.stretch, rig_.rules[bone].inherits_all ? 0.0F : 1.0F);
            const float reach = limited_reach(parent.reach + parent.stretch * own.offset);
            const float stretch = limited_reach(parent.stretch * own.scale * std::sqrt(1 + std::min(own.skew, 1.0F)));
            placed[bone] = {reach, stretch};
            rig_.reach = std::max(rig_.reach, limited_reach((reach + stretch * own.held.reach) * greatest_sum_));
            rig_.stretch = std::max(rig_.stretch, limited_reach(stretch * own.held.stretch));
        }
    }

    Rig& rig_;
    const SkeletonDesc& desc_;
    std::vector<BoneExtent> bones_;
    std::vector<float> deforms_; ///< By item, how far a vertex is moved.
    float greatest_sum_ = 1;     ///< Of the weights of a vertex.
};

} // namespace

void measure_rig(Rig& rig) { RigMeasure(rig).run(); }

} // namespace flipsheet
