#pragma once

#include "scene/playback/animation_system.hpp"

namespace flipsheet {

/// Turns each sprite as `Scene::face` does, as far as both the targets and `headings` go.
void face_many(const AnimationSystem& animation, const Targets& targets, const Strided<const Vec2>& headings);

} // namespace flipsheet
