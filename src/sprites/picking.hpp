#pragma once

#include "sprites/sprites.hpp"

namespace flipsheet {

/// See the functions of `Scene` with these names.
SpriteId pick(const Sprites& sprites, Vec2 point, std::uint8_t alpha);
std::vector<SpriteId> pick_area(const Sprites& sprites, const Bounds& area);

} // namespace flipsheet
