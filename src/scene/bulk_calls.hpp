#pragma once

#include "scene/scene_core.hpp"

// What `Scene` and `Crowd` both do. Each is defined beside the method of `Scene` that has its name.
namespace flipsheet {

/// Spawns a sprite. Unless the description is refused, any member that has the seat despawns first.
SpriteId spawn(SceneCore& core, std::string_view call, const SpriteDesc& desc, Seat seat = {});
void set_many(SceneCore& core, const Targets& targets, const SpriteArrays& values);
void set_parameters(SceneCore& core, const Targets& targets, Name name, Strided<const float> values);

} // namespace flipsheet
