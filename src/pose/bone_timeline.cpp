#include "pose/bone_timeline.hpp"
#include "pose/rig.hpp"

#include <algorithm>
#include <cstddef>
#include <functional>
#include <tuple>

namespace flipsheet {
namespace {

/// The keyframes of each number that is animated, by its place as in `BoneTimeline::targets`.
using Channels = std::map<std::size_t, Keyframes<float>>;

Channels channels_of(const AnimationDesc& animation) {
    using Bone = LocalPose::Bone;
    Channels channels;
    for (const BoneKeys& own : animation.bones) {
        const auto add = [&](const auto& keys, std::size_t offset, auto number_of) {
            Keyframes<float> numbers;
            for (const auto& key : keys) {
                numbers.push_back({key.time, std::invoke(number_of, key.value), key.curve});
            }
            if (!numbers.empty()) {
                channels[own.bone * sizeof(Bone) + offset] = std::move(numbers);
            }
        };
        add(own.position, offsetof(Bone, position.x), &Vec2::x);
        add(own.position, offsetof(Bone, position.y), &Vec2::y);
        add(own.scale, offsetof(Bone, scale.x), &Vec2::x);
        add(own.scale, offsetof(Bone, scale.y), &Vec2::y);
        add(own.rotation, offsetof(Bone, rotation), std::identity());
        add(own.skew, offsetof(Bone, skew), std::identity());
        add(own.opacity, offsetof(Bone, opacity), std::identity());
    }
    return channels;
}

struct ByTimesAndCurves {
    bool operator()(const Keyframes<float>* a, const Keyframes<float>* b) const noexcept {
        const auto timing = [](const Keyframe<float>& key) {
            return std::tie(static_cast<const Time&>(key.time), key.curve.kind, key.curve.values);
        };
        return std::ranges::lexicographical_compare(*a, *b, {}, timing, timing);
    }
};

} // namespace

std::vector<BoneTimeline> timelines_of(const AnimationDesc& animation) {
    const Channels channels = channels_of(animation);
    std::map<const Keyframes<float>*, std::vector<std::size_t>, ByTimesAndCurves> groups;
    for (const auto& [target, keys] : channels) {
        groups[&keys].push_back(target);
    }
    std::vector<BoneTimeline> timelines;
    for (const auto& [keys, targets] : groups) {
        BoneTimeline& timeline = timelines.emplace_back(BoneTimeline{.targets = targets});
        for (std::size_t row = 0; row < keys->size(); ++row) {
            timeline.keys.push_back({(*keys)[row].time, timeline.numbers.size(), (*keys)[row].curve});
            for (const std::size_t target : targets) {
                timeline.numbers.push_back(channels.at(target)[row].value);
            }
        }
    }
    return timelines;
}

} // namespace flipsheet
