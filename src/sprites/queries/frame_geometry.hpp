#pragma once

#include "sprites/sprites.hpp"

#include <flipsheet/sprites/overlay.hpp>

namespace flipsheet {

// Where the parts of a sprite's frame are in the world. See `Scene`'s `bounds`, `box`, `socket` and `debug_lines`.

Box world_bounds(const Sprites& sprites, Location at);
std::optional<Box> world_box(const Sprites& sprites, Location at, Name name);
std::optional<Vec2> world_socket(const Sprites& sprites, Location at, Name name);
std::vector<Line> debug_lines(const Sprites& sprites, const Overlay& overlay);

} // namespace flipsheet
