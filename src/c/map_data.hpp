#pragma once

#include "c/values.hpp"

namespace flipsheet::c {

// What a map's author has put in it, as structs of C. They point into the map, and into what `keep` holds.

/// With the members of classes and lists, by their paths.
std::span<const fls_property> plain_properties(const MapProperties& properties, Kept& keep);
fls_map_object plain_object(const MapObject& object, Vec2 position, Kept& keep);
fls_tile_info plain_tile_info(const TileMap& map, int frame, Kept& keep);
fls_map_info plain_map_info(const TileMap& map, Kept& keep);

} // namespace flipsheet::c
