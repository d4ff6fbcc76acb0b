#pragma once

#include "scene/playback/animation_system.hpp"

namespace flipsheet {

/// Gives a sprite that shares a clock the frame of its own sheet that goes with its ancestor's. See `Attachment`.
class SharedFrames final : public SharedClock {
public:
    /// The system is first used after this call.
    explicit SharedFrames(const AnimationSystem& animation) noexcept : animation_(animation) {}

    std::uint32_t frame_for(const SpriteStore& store, Location child, Location source) override;

private:
    /// The answer to one search by name.
    struct Match {
        std::uint64_t revision = 0;
        std::uint32_t leading_clip = 0;
        NameId prefix{};
        SheetIndex sheet = 0;
        const Clip* clip = nullptr;
    };

    const Clip* find_clip(const ResolvedClip& leading, NameId prefix, SheetIndex sheet);

    const AnimationSystem& animation_;
    std::array<Match, 128> matches_{}; ///< The latest for each hash.
    std::string name_;
};

} // namespace flipsheet
