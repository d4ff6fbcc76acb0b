#include "pose/local_pose.hpp"
#include "core/memory.hpp"

#include <flipsheet/anim/easing.hpp>

#include <cstring>
#include <numbers>
#include <utility>

namespace flipsheet {
namespace {

float lerped(float from, float to, float share) noexcept { return from + (to - from) * share; }
Vec2 lerped(Vec2 from, Vec2 to, float share) noexcept { return from + (to - from) * share; }
Time lerped(Time from, Time to, float share) noexcept {
    return from +
           Time{static_cast<std::int64_t>(static_cast<double>((to - from).count()) * std::clamp(share, -9.F, 9.F))};
}
Color lerped(Color from, Color to, float share) noexcept {
    const auto channel = [share](float a, float b) {
        return static_cast<std::uint8_t>(std::clamp(lerped(a, b, share) + 0.5F, 0.0F, 255.0F));
    };
    return {channel(from.r, to.r), channel(from.g, to.g), channel(from.b, to.b), channel(from.a, to.a)};
}

/// It goes the short way round.
float lerped_angle(float from, float to, float share) noexcept {
    constexpr float turn = 2 * std::numbers::pi_v<float>;
    return from + (to - from - turn * std::floor((to - from) / turn + 0.5F)) * share;
}

FLIPSHEET_INLINE float along_curve(const Curve& curve, float time) noexcept {
    const std::vector<float>& values = curve.values;
    if (curve.kind == Curve::Kind::samples) {
        const float place = time * static_cast<float>(values.size() - 1);
        const std::size_t before = std::min(static_cast<std::size_t>(place), values.size() - 2);
        return lerped(values[before], values[before + 1], place - static_cast<float>(before));
    }
    if (curve.kind == Curve::Kind::polynomial) {
        std::array<float, 6> points{};
        *std::ranges::copy(values, points.begin() + 1).out = 1;
        for (std::size_t count = values.size() + 1; count > 0; --count) {
            for (std::size_t i = 0; i < count; ++i) {
                points[i] = lerped(points[i], points[i + 1], time);
            }
        }
        return points[0];
    }
    return curve.kind == Curve::Kind::bezier ? ease(Easing::bezier(values[0], values[1], values[2], values[3]), time)
                                             : 0;
}

/// The last of some keyframes that is not after a time, or else the first.
template <class Value> const Keyframe<Value>* key_at(const Keyframes<Value>& keys, Time time) noexcept {
    const Keyframe<Value>* first = keys.data();
    for (std::size_t size = keys.size(); size > 1; size -= size / 2) { // No branch to mispredict.
        first += first[size / 2].time <= time ? size / 2 : 0;
    }
    return first;
}

/// A time, as the share of the way from one keyframe to another.
template <class Value> struct Between {
    const Keyframe<Value>* from;
    const Keyframe<Value>* to;
    float share = 0;

    Between(const Keyframes<Value>& keys, Time time) noexcept : from(key_at(keys, time)), to(from) {
        if (from != &keys.back() && time > from->time) {
            ++to;
            share =
                static_cast<float>((time - from->time).count()) / static_cast<float>((to->time - from->time).count());
            share = from->curve.kind == Curve::Kind::linear ? share : along_curve(from->curve, share);
        }
    }
};

template <class Value>
FLIPSHEET_INLINE void read_moving(const Keyframes<Value>& keys, Time time, Value& value) noexcept {
    if (!keys.empty()) {
        const Between<Value> between(keys, time);
        value = lerped(between.from->value, between.to->value, between.share);
    }
}
template <class Value> void read_held(const Keyframes<Value>& keys, Time time, Value& value) noexcept {
    if (!keys.empty()) {
        value = key_at(keys, time)->value;
    }
}

bool has_layer(const Rig& rig, const PoseLayer& layer) noexcept {
    return layer.animation >= 0 && layer.animation < std::ssize(rig.desc.animations) && layer.weight > 0 &&
           layer.bone < std::ssize(rig.desc.bones);
}
Time time_of(const AnimationDesc& animation, const PoseLayer& layer) noexcept {
    return std::clamp<Time>(layer.time, {}, animation.length);
}

void read_layer(const Rig& rig, const PoseLayer& layer, LocalPose& pose) {
    const AnimationDesc& animation = rig.desc.animations[layer.animation];
    const Time time = time_of(animation, layer);
    pose = rig.rest;
    Time paced = time;
    read_moving(animation.pace, time, paced);
    auto* const bones = reinterpret_cast<std::byte*>(pose.bones.data());
    for (const BoneTimeline& timeline : rig.timelines[layer.animation]) {
        const Between<std::size_t> between(timeline.keys, paced);
        const float* from = &timeline.numbers[between.from->value];
        const float* to = &timeline.numbers[between.to->value];
        for (const std::size_t target : timeline.targets) {
            const float number = lerped(*from++, *to++, between.share);
            std::memcpy(bones + target, &number, sizeof number);
        }
    }
    for (std::size_t slot = 0; rig.depth > 1 && slot < pose.slots.size(); ++slot) {
        pose.slots[slot].now = time;
    }
    for (const SlotKeys& keys : animation.slot_keys) {
        LocalPose::Slot& slot = pose.slots[keys.slot];
        read_held(keys.item, time, slot.item);
        read_moving(keys.color, time, slot.color);
        if (const auto* key = keys.plays.empty() ? nullptr : key_at(keys.plays, time);
            key != nullptr && key->time <= time) {
            slot.plays = key->value.animation;
            slot.started = key->time + key->value.delay;
        }
    }
    for (const IkKeys& keys : animation.iks) {
        read_moving(keys.weight, time, pose.iks[keys.ik].weight);
        read_held(keys.bends_clockwise, time, pose.iks[keys.ik].bends_clockwise);
    }
    if (!animation.order.empty()) {
        pose.order = &key_at(animation.order, time)->value;
    }
    if (!animation.parents.empty()) {
        pose.tree = &rig.trees[layer.animation][key_at(animation.parents, time) - animation.parents.data()];
    }
}

/// `weights` are by bone. With `takes_over`, the pose gets the layer's tree and its order.
void mix_layer(const Rig& rig, const LocalPose& layer, std::span<const float> weights, bool takes_over,
               LocalPose& pose) {
    for (std::size_t i = 0; i < weights.size(); ++i) {
        LocalPose::Bone& own = pose.bones[i];
        const LocalPose::Bone& other = layer.bones[i];
        if (const float weight = weights[i]; pose.tree->parents[i] != layer.tree->parents[i]) {
            own = takes_over ? other : own; // The two are not in the same space.
        } else if (weight > 0) {
            own = {lerped(own.position, other.position, weight), lerped(own.scale, other.scale, weight),
                   lerped_angle(own.rotation, other.rotation, weight), lerped_angle(own.skew, other.skew, weight),
                   lerped(own.opacity, other.opacity, weight)};
        }
    }
    for (std::size_t i = 0; i < pose.slots.size(); ++i) {
        const float weight = weights[rig.desc.bone_slots[i].bone];
        const Color color = lerped(pose.slots[i].color, layer.slots[i].color, weight);
        pose.slots[i] = weight >= 0.5F ? layer.slots[i] : pose.slots[i];
        pose.slots[i].color = color;
    }
    for (std::size_t i = 0; i < pose.iks.size(); ++i) {
        const float weight = weights[rig.desc.iks[i].bone];
        pose.iks[i] = {lerped(pose.iks[i].weight, layer.iks[i].weight, weight),
                       (weight >= 0.5F ? layer : pose).iks[i].bends_clockwise};
    }
    if (takes_over) {
        pose.tree = layer.tree;
        pose.order = layer.order;
    }
}

void add_offsets(const VertexOffsets& value, float weight, std::span<Vec2> vertices) noexcept {
    for (std::size_t i = 0; i < value.offsets.size(); ++i) {
        vertices[value.first + i] += value.offsets[i] * weight;
    }
}

} // namespace

const LocalPose& LayerBlender::blend(const Rig& rig, std::span<const PoseLayer> layers) {
    const bool begins_whole =
        !layers.empty() && has_layer(rig, layers[0]) && layers[0].weight >= 1 && layers[0].bone < 0;
    begins_whole ? read_layer(rig, layers[0], pose_) : static_cast<void>(pose_ = rig.rest);
    const std::size_t bones = pose_.bones.size();
    weights_.assign(begins_whole && layers.size() == 1 ? 0 : layers.size() * bones, 0);
    for (std::size_t number = 0; number < layers.size() && !weights_.empty(); ++number) {
        const PoseLayer& layer = layers[number];
        if (!has_layer(rig, layer)) {
            continue;
        }
        const std::span weights = std::span(weights_).subspan(number * bones, bones);
        const float weight = std::min(layer.weight, 1.0F);
        std::ranges::fill(weights, layer.bone < 0 ? weight : 0);
        for (const int bone : std::span(pose_.tree->order).first(layer.bone < 0 ? 0 : pose_.tree->order.size())) {
            const int parent = pose_.tree->parents[bone];
            weights[bone] = bone == layer.bone || (parent >= 0 && weights[parent] > 0) ? weight : 0;
        }
        if (number > 0 || !begins_whole) {
            read_layer(rig, layer, layer_);
            mix_layer(rig, layer_, weights, layer.bone < 0 && weight >= 0.5F, pose_);
        }
    }
    return pose_;
}

std::span<const Vec2> LayerBlender::deformed(const Rig& rig, std::span<const PoseLayer> layers, const ItemDesc& item,
                                             int bone) {
    const int number = item.deforms_as >= 0 ? item.deforms_as : static_cast<int>(&item - rig.desc.items.data());
    bool is_deformed = false;
    float left = 1; // What the layers after this one leave of it.
    for (std::size_t i = layers.size(); i-- > 0;) {
        const float own = weights_.empty() ? 1 : weights_[i * pose_.bones.size() + bone];
        const float weight = own * std::exchange(left, left * (1 - own));
        if (weight == 0) {
            continue;
        }
        const AnimationDesc& animation = rig.desc.animations[layers[i].animation];
        const auto keys = std::ranges::lower_bound(animation.meshes, number, {}, &MeshKeys::item);
        if (keys == animation.meshes.end() || keys->item != number || keys->offsets.empty()) {
            continue;
        }
        if (!std::exchange(is_deformed, true)) {
            vertices_ = item.mesh.vertices;
        }
        const Between<VertexOffsets> between(keys->offsets, time_of(animation, layers[i]));
        add_offsets(between.from->value, weight * (1 - between.share), vertices_);
        add_offsets(between.to->value, weight * between.share, vertices_);
    }
    return is_deformed ? vertices_ : item.mesh.vertices;
}

} // namespace flipsheet
