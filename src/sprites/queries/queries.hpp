#pragma once

#include "sprites/sprites.hpp"

namespace flipsheet {

/// A selection can be dragged in any direction, and "everything" can be asked for with infinite bounds.
Bounds normalised(const Bounds& area) noexcept;

// See the functions of `Scene` with these names.

void query_area(const Sprites& sprites, const Bounds& area, const Query& query, std::vector<SpriteId>& found);
void query_circle(const Sprites& sprites, Vec2 centre, float radius, const Query& query, std::vector<SpriteId>& found);
void list_sprites(const SpriteStore& store, LayerRange layers, std::vector<SpriteId>& found);
void list_children(const SpriteStore& store, SpriteId parent, std::vector<SpriteId>& found);

} // namespace flipsheet
