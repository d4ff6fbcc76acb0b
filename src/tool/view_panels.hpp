#pragma once

// The viewer's controls. Each fills the current ImGui window.

#include "tool/view_player.hpp"
#include "tool/view_stage.hpp"

namespace flipsheet::tool {

/// The file, its clips and frames, and its errors and warnings.
void browser_panel(Player& player, const Stage& stage);
/// One line of switches for what the stage shows.
void stage_bar(const Player& player, Stage& stage);
/// Play, pause, step and speed.
void transport_bar(Player& player);
/// The clip's frames, as wide as they are long, with its markers and windows. Dragging scrubs.
void timeline(Player& player);

} // namespace flipsheet::tool
