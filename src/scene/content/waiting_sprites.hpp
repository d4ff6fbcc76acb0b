#pragma once

#include "scene/playback/animation_system.hpp"

#include <flipsheet/scene/sprite_desc.hpp>

namespace flipsheet {

/// Remembers what sprites were doing when new art took a clip, a machine or a frame from them, and gives it back when
/// that returns. A sprite that the game has meanwhile given something else to do is forgotten.
class WaitingSprites {
public:
    /// What a sprite plays, or is to play.
    struct Plan {
        SpriteId sprite;
        ClipId clip{};
        MachineId machine{};
        Play how{};                  ///< How to start `clip`, unless the sprite had started it.
        std::optional<Clip> shown{}; ///< If it had, the clip that `playback` is for.
        Playback playback{};
        std::optional<StateMachine> rules{}; ///< Likewise, what `state` is for.
        MachineState state{};
        std::vector<Cue> cues{};
    };

    explicit WaitingSprites(const AnimationSystem& animation) noexcept : animation_(animation) {}

    /// A change of content goes between these two. The first returns the plans of the animated ones among `slots`.
    [[nodiscard]] std::vector<Plan> begin_change(std::span<const Slot> slots);
    void end_change(std::vector<Plan> plans);
    /// Between those, for a still sprite that has lost its frame.
    void wait_for_frame(SpriteId id, const FrameKey& frame) { records_.try_emplace(id, Record{.frame = frame}); }

    /// For a `play` or a `run` that was refused: if that was only for missing art, it is done when the art returns.
    void defer(const Plan& plan);

private:
    /// What a sprite is doing, as far as is needed to tell that the game has changed it.
    struct Activity {
        ClipId clip{};
        std::uint32_t machine = no_machine;
        SheetIndex still_sheet = 0;
        std::uint32_t still_frame = 0;
        friend bool operator==(const Activity&, const Activity&) = default;
    };
    struct Record {
        std::unique_ptr<Plan> plan{}; ///< Null if it waits for `frame`.
        FrameKey frame{};
        Activity left{};
    };

    [[nodiscard]] Activity activity_at(Location at) const noexcept;
    [[nodiscard]] bool is_whole(const Plan& plan) const noexcept;
    /// Whether its machine is there, but has changed in place. The sprite then begins it again.
    [[nodiscard]] bool has_new_rules(const Plan& plan) const noexcept;
    void resume(const Plan& plan) const;
    /// Returns whether the sprite has nothing more to wait for.
    [[nodiscard]] bool try_resuming(SpriteId id, const Record& record) const;

    const AnimationSystem& animation_;
    std::map<SpriteId, Record> records_;
};

} // namespace flipsheet
