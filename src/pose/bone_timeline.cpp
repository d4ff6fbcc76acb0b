#include "pose/bone_timeline.hpp"
#include "pose/rig.hpp"

#include <algorithm>
#include <bit>
#include <tuple>

namespace flipsheet {
namespace {

/// The keyframes of each number that is animated, by its place as in `BoneTimeline::targets`.
using Channels = std::map<std::size_t, Keyframes<float>>;

Channels channels_of(const AnimationDesc& animation) {
    using Bone = LocalPose::Bone;
    Channels channels;
    for (const BoneKeys& own : animation.bones) {
        const auto add = [&]<class Value>(const Keyframes<Value>& keys, std::size_t offset) {
            using Numbers = std::array<float, sizeof(Value) / sizeof(float)>;
            for (std::size_t i = 0; i < Numbers().size() && !keys.empty(); ++i) {
                Keyframes<float>& channel = channels[own.bone * sizeof(Bone) + offset + i * sizeof(float)];
                channel.clear();
                for (const Keyframe<Value>& key : keys) {
                    channel.push_back({key.time, std::bit_cast<Numbers>(key.value)[i], key.curve});
                }
            }
        };
        add(own.position, offsetof(Bone, position));
        add(own.scale, offsetof(Bone, scale));
        add(own.rotation, offsetof(Bone, rotation));
        add(own.skew, offsetof(Bone, skew));
        add(own.opacity, offsetof(Bone, opacity));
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
