#pragma once

#include "scene/playback/animation_system.hpp"
#include "scene/snapshot/archive.hpp"

namespace flipsheet {

/// Writes the sections of a snapshot that follow `CONT`.
void save_state(Writer& out, const AnimationSystem& animation);

} // namespace flipsheet
