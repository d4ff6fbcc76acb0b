#pragma once

#include <flipsheet/pose/keyframes.hpp>

namespace flipsheet {

/// Animated numbers, such as one bone's x and another's rotation, whose keyframes have the same times and curves. One
/// search then serves them all.
struct BoneTimeline {
    Keyframes<std::size_t> keys{};      ///< The value of each is where its row of `numbers` begins.
    std::vector<std::size_t> targets{}; ///< Where each number of a row is among `LocalPose::bones`, in bytes.
    std::vector<float> numbers{};
};

/// All that an animation does to its bones. Where it gives one value twice, the later keyframes count.
std::vector<BoneTimeline> timelines_of(const AnimationDesc& animation);

} // namespace flipsheet
