#include "core/concat.hpp"

#include <flipsheet/core/error.hpp>
#include <flipsheet/sheet/map_world.hpp>

namespace flipsheet {
namespace {

const WorldLevel& level_of(const MapWorld& world, std::size_t number) {
    if (number >= world.levels.size()) {
        throw Error(ErrorCode::invalid_argument, concat("world '", world.sheet.name, "' has no level ", number,
                                                        "; it has ", world.levels.size(), ", numbered from 0"));
    }
    return world.levels[number];
}

} // namespace

TileMap MapWorld::map(std::size_t level) const {
    const auto& [place, neighbours, own] = level_of(*this, level);
    TileMap whole = own;
    whole.sheet = sheet;
    whole.sheet.name += concat("/", place.world, place.world.empty() ? "" : "/", place.name);
    whole.tilesets = tilesets;
    whole.tile_info = tile_info;
    return whole;
}

Vec2 MapWorld::position(std::size_t level, YAxis y_axis) const {
    const Rect& area = level_of(*this, level).place.area;
    return {area.x, y_axis == YAxis::up ? -area.y : area.y};
}

} // namespace flipsheet
