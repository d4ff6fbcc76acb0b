#pragma once

#include "scene/playback/animation_system.hpp"

namespace flipsheet {

/// All that a sprite plays and is to play, in a form that outlives the content which it names. A sprite is carried over
/// changed content as a plan, whether the change is new art, a removal, or the time since a game was saved.
struct Plan {
    ClipId clip{};
    std::optional<Clip> timing{}; ///< The clip that `playhead` is for, or one whose parts are as long.
    Playhead playhead{};
    bool despawn_at_end = false;
    std::vector<Cue> cues{};

    MachineId machine{};
    std::shared_ptr<const MachineNames> names{}; ///< Null if it has no machine. The next two are in its terms.
    MachineState state{};
    std::vector<TriggerTimer> timers{};

    bool has_waited = false; ///< The sprite has played on for a time without its queue or its machine.
};

/// That of an animated sprite.
Plan plan_of(const AnimationSystem& animation, Location at);

/// Whether the content has all that a plan needs.
bool is_whole(const ContentRegistry& content, const Plan& plan) noexcept;

/// Has a sprite do as much of a plan as the content now allows, from as far through its clip as it was. Whatever has
/// not changed is exactly as in the plan. The sprite does not share a clock, and its row may move.
void carry(const AnimationSystem& animation, Location at, const Plan& plan);

} // namespace flipsheet
