#pragma once

#include "scene/playback/animation_system.hpp"

#include <flipsheet/scene/sprite_desc.hpp>

// Starting a clip or a machine, which must be present.
namespace flipsheet {

/// The playhead with which a clip begins, for a sprite of that time group.
Playhead first_playhead(SceneState& state, int group, const Clip& clip, const Play& how);

/// The sprite does not share a clock. It returns false, and changes nothing, if it has no room to show the clip.
bool start_clip(const AnimationSystem& animation, Location at, ClipId clip, const Play& how);
/// The sprite does not share a clock. It returns false, and changes nothing, if it has no room to show the first clip.
bool start_machine(const AnimationSystem& animation, Location at, MachineId machine);

} // namespace flipsheet
