#pragma once

#include "scene/content/plan.hpp"

#include <flipsheet/scene/sprite_desc.hpp>

#include <variant>

namespace flipsheet {

/// Remembers what sprites were doing when new art took a clip, a machine or a frame from them, and gives it back when
/// that returns. A sprite that the game has meanwhile given something else to do is forgotten.
class WaitingSprites {
public:
    /// A call of `play` or `run` that found its clip or its machine missing.
    struct Start {
        ClipId clip{};
        MachineId machine{};
        Play how{};
    };

    explicit WaitingSprites(const AnimationSystem& animation) noexcept : animation_(animation) {}

    /// The call is made when the art returns.
    void defer(Location at, const Start& start);
    /// For a restore, which undoes the game's calls. What new art took from sprites is still owed to them.
    void forget_the_deferred();

    /// Comes before a change of content, since afterwards its doing could not be told from the game's.
    void forget_the_redirected();
    /// For a sprite that could not be given all of its plan. It does nothing unless the rest can return.
    void wait_for(SpriteId id, Plan plan);
    /// For a still sprite that has lost its frame.
    void wait_for(SpriteId id, const FrameKey& frame) { records_.try_emplace(id, Record{frame}); }
    /// Ends a change of content.
    void resume_what_has_returned();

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
        std::variant<FrameKey, Start, Plan> wanted;
        Activity left{};
    };

    [[nodiscard]] Activity activity_at(Location at) const noexcept;
    /// Returns whether the frame is there.
    [[nodiscard]] bool resume(Location at, const FrameKey& frame) const;
    /// Returns whether the clip or the machine is there.
    [[nodiscard]] bool resume(Location at, const Start& start) const;
    /// Returns whether the plan is whole.
    [[nodiscard]] bool resume(Location at, Plan& plan) const;

    const AnimationSystem& animation_;
    std::map<SpriteId, Record> records_;
};

} // namespace flipsheet
