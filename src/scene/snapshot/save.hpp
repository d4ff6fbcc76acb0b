#pragma once

#include "scene/playback/animation_system.hpp"

namespace flipsheet {

/// Writes the sections of a snapshot that follow `CONT`.
void save_state(Writer& out, const AnimationSystem& animation);
/// Writes what the section `CRWD` holds.
void save_crowds(Writer& out, const AnimationSystem& animation);

} // namespace flipsheet
