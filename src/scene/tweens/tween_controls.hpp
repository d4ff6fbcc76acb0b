#pragma once

#include "scene/scene_state.hpp"

namespace flipsheet {

// The calls that start and stop tweens. See the functions of `Scene` with these names.

/// `made` is from `make_tracks`. Returns the tween's number; 0, having changed nothing, if the sprite has too many.
std::uint32_t start_tween(SceneState& state, Location at, TweenList& made, NameId name, bool despawns);
/// None unless the tween is running.
Location find_tween(const SceneState& state, TweenId id) noexcept;
void cancel_tween(SceneState& state, Location at, std::uint32_t number);
void cancel_tweens(SceneState& state, Location at);
void finish_tween(SceneState& state, Location at, std::uint32_t number);
/// Takes from a sprite's tweens the properties that are local when it inherits those.
void release_properties(SceneState& state, Location at, Inherit inherited);

} // namespace flipsheet
