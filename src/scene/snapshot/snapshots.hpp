#pragma once

#include "scene/snapshot/load.hpp"

namespace flipsheet {

/// Saves and restores a scene's state. What it keeps between calls only saves time.
class Snapshots {
public:
    /// `spare` is an empty state for the same scene, to load into.
    explicit Snapshots(SceneState spare) : spare_(std::move(spare)) {}

    void save(const AnimationSystem& animation, std::vector<std::byte>& buffer);
    std::uint64_t checksum(const AnimationSystem& animation);
    /// Loads into the spare state and then swaps, so a failure changes nothing.
    Unmatched restore(const AnimationSystem& animation, const Container& snapshot, Matching matching);

private:
    using Numbers = std::array<std::uint32_t, 2>; ///< A generation of sprites' handles, and the number of a tween.

    std::span<const std::byte> manifest(const ContentRegistry& content);

    std::optional<std::uint64_t> revision_; ///< Of the content that the next two describe.
    std::vector<std::byte> manifest_;
    std::optional<IdRemap> identity_;
    std::vector<std::byte> bytes_;
    SceneState spare_;
    Loader loader_;
    Numbers highest_{}; ///< Of all the states that have been replaced.
};

} // namespace flipsheet
