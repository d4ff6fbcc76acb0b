#pragma once

#include "scene/playback/animation_system.hpp"

#include <flipsheet/scene/event.hpp>

namespace flipsheet {

// The events that `Scene::set_report_states` asks for. Within an update, `anim::advance` finds them. These functions
// find those that calls have caused between updates, by comparing each sprite with what the game was last told.

void set_report_states(const AnimationSystem& animation, Location at, bool report);
/// Begins an update.
void report_changes(const AnimationSystem& animation, std::vector<Event>& events);
/// For a sprite that reports, and whose events up to that playback have been given.
void remember_windows(const AnimationSystem& animation, Location at, const Playback& playback);
/// It stays valid as long as the scene does.
std::string_view state_name(const AnimationSystem& animation, Location at, int state);

} // namespace flipsheet
