#include "core/concat.hpp"
#include "core/files.hpp"
#include "pose/rig.hpp"

#include <flipsheet/anim/easing.hpp>

#include <set>

namespace flipsheet {
namespace {

class SkeletonCheck {
public:
    explicit SkeletonCheck(const SkeletonDesc& desc) : desc_(desc) {}

    void run() const {
        if (std::max(desc_.bones.size(), desc_.bone_slots.size()) > Skeleton::max_bones) {
            throw Error(ErrorCode::over_limit, concat("it has over ", Skeleton::max_bones, " bones or slots"));
        }
        each("bone", desc_.bones);
        each("slot", desc_.bone_slots);
        each("item", desc_.items);
        each("IK constraint", desc_.iks);
        each("skin", desc_.skins);
        each("animation", desc_.animations);
        std::set<std::string_view> names;
        for (const AnimationDesc& animation : desc_.animations) {
            require(names.insert(animation.name).second, "two animations are called '", animation.name, "'");
        }
    }

private:
    static void require(bool condition, const auto&... cause) {
        if (!condition) {
            throw Error(ErrorCode::invalid_argument, concat(cause...));
        }
    }
    /// With a `least` below zero, those numbers stand for none.
    static void index(std::string_view kind, int number, const auto& things, int least = 0) {
        require(number >= least && number < std::ssize(things), "there is no ", kind, " ", number, ", of ",
                things.size());
    }
    static void numbers(std::span<const Vec2> values) {
        require(are_in_range(values), "a number is not finite, or is beyond a million");
    }
    static void number(Vec2 value) { numbers({&value, 1}); }
    static void number(float value) { number({value, 0}); }
    static void number(const Affine& value) { numbers(std::array{value.matrix.x, value.matrix.y, value.origin}); }
    static void share(float value) { require(value >= 0 && value <= 1, "a weight is not from 0 to 1"); }
    static void time(Time value) {
        require(value >= -std::chrono::hours(24) && value <= std::chrono::hours(24), "a time is beyond a day");
    }

    template <class Thing> void each(std::string_view kind, const std::vector<Thing>& things) const {
        for (const Thing& thing : things) {
            at_place(concat(kind, " '", thing.name, "'"), [&] { check(thing); });
        }
    }

    static void check(const Curve& curve) {
        const std::vector<float>& values = curve.values;
        std::ranges::for_each(values, [](float value) { number(value); });
        require(curve.kind <= Curve::Kind::hold || (curve.kind == Curve::Kind::samples && values.size() >= 2) ||
                    (curve.kind == Curve::Kind::polynomial && !values.empty() && values.size() <= 4) ||
                    (curve.kind == Curve::Kind::bezier && values.size() == 4 &&
                     Easing::bezier(values[0], values[1], values[2], values[3]).valid()),
                "a curve does not have the values that its kind needs");
    }
    template <class Value> static void keys(const Keyframes<Value>& all, auto check_value) {
        for (const Keyframe<Value>& key : all) {
            time(key.time);
            require(&key == all.data() || (&key - 1)->time <= key.time, "its keyframes are not in order of time");
            check(key.curve);
            check_value(key.value);
        }
    }
    template <class Value> static void keys(const Keyframes<Value>& all) {
        keys(all, [](const Value& value) {
            if constexpr (std::is_same_v<Value, float> || std::is_same_v<Value, Vec2>) {
                number(value);
            }
        });
    }

    void check(const BoneDesc& bone) const {
        index("bone", bone.parent, desc_.bones, -1);
        numbers(std::array{bone.position, bone.scale, Vec2{bone.rotation, bone.skew}, Vec2{bone.length, 0}});
    }
    void check(const SlotDesc& slot) const {
        index("bone", slot.bone, desc_.bones);
        index("item", slot.item, desc_.items, -1);
    }
    void check(const ItemDesc& item) const {
        require(item.kind <= ItemDesc::Kind::skeleton && item.frame >= 0 && item.frame < 1 << 30,
                "its kind or its frame is out of range");
        number(item.placement);
        numbers(std::array{item.pivot, item.area.low, item.area.high});
        require(fault_of(item.mesh).empty(), fault_of(item.mesh));
        for (const BoneBinding& binding : item.bindings) {
            index("bone", binding.bone, desc_.bones);
            number(binding.to_bone);
        }
        for (const VertexWeight& weight : item.weights) {
            index("vertex", weight.vertex, item.mesh.vertices);
            index("binding", weight.binding, item.bindings);
            share(weight.weight);
        }
        index("item", item.deforms_as, desc_.items, -1);
        require(item.deforms_as < 0 || desc_.items[item.deforms_as].mesh.vertices.size() == item.mesh.vertices.size(),
                "it deforms as a mesh that has another number of vertices");
        if (item.kind == ItemDesc::Kind::skeleton) {
            index("nested skeleton", item.skeleton, desc_.nested);
            index("animation", item.animation, desc_.nested[item.skeleton].desc().animations);
        }
    }
    void check(const IkDesc& ik) const {
        index("bone", ik.bone, desc_.bones);
        index("bone", ik.target, desc_.bones);
        require(!ik.turns_parent || desc_.bones[ik.bone].parent >= 0, "its bone has no parent to turn");
        share(ik.weight);
    }
    void check(const SkinDesc& skin) const {
        for (const auto& [item, replacement] : skin.items) {
            index("item", item, desc_.items);
            index("item", replacement, desc_.items, -1);
        }
    }

    void check(const BoneKeys& own) const {
        index("bone", own.bone, desc_.bones);
        keys(own.position);
        keys(own.rotation);
        keys(own.skew);
        keys(own.scale);
        keys(own.opacity);
    }
    void check(const SlotKeys& own) const {
        index("slot", own.slot, desc_.bone_slots);
        keys(own.item, [this](int item) { index("item", item, desc_.items, -1); });
        keys(own.color);
        keys(own.plays, [](const NestedPlay& play) { time(play.delay); });
    }
    void check(const IkKeys& own) const {
        index("IK constraint", own.ik, desc_.iks);
        keys(own.weight, share);
        keys(own.bends_clockwise);
    }
    void check(const MeshKeys& own) const {
        index("item", own.item, desc_.items);
        keys(own.offsets, [count = desc_.items[own.item].mesh.vertices.size()](const VertexOffsets& value) {
            require(value.first <= count && value.offsets.size() <= count - value.first,
                    "it deforms more vertices than the mesh has");
            numbers(value.offsets);
        });
    }
    void check_order(const std::vector<int>& order) const {
        std::ranges::for_each(order, [this](int slot) { index("slot", slot, desc_.bone_slots); });
        require(std::set(order.begin(), order.end()).size() == order.size(), "a slot is in the order twice");
    }
    void check_parents(const std::vector<int>& parents) const {
        require(parents.size() == desc_.bones.size() && desc_.iks.empty(),
                "it must give a parent for each bone, and only in a skeleton with no IK constraints");
        for (const int parent : parents) {
            index("bone", parent, parents, AnimationDesc::absent);
            require(parent < 0 || parents[parent] != AnimationDesc::absent, "a bone's parent is absent");
        }
    }
    void check(const AnimationDesc& animation) const {
        time(animation.length);
        require(animation.length >= Time::zero() && animation.repeat >= 0 && animation.fps >= 0.001 &&
                    animation.fps <= 1000,
                "its length, its repeat count or its frame rate is out of range");
        const auto check_all = [this](const auto& all) {
            std::ranges::for_each(all, [this](const auto& own) { this->check(own); });
        };
        check_all(animation.bones);
        check_all(animation.slot_keys);
        check_all(animation.iks);
        check_all(animation.meshes);
        keys(animation.order, [this](const std::vector<int>& order) { check_order(order); });
        keys(animation.parents, [this](const std::vector<int>& parents) { check_parents(parents); });
        keys(animation.pace, time);
        keys(animation.events);
    }

    const SkeletonDesc& desc_;
};

} // namespace

void check_skeleton(const SkeletonDesc& desc) { SkeletonCheck(desc).run(); }

} // namespace flipsheet
