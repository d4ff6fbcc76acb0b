#include "math/trig.hpp"

#include <flipsheet/sheet/tile_map.hpp>

namespace flipsheet {
namespace {

constexpr float sixth_of_turn = std::numbers::pi_v<float> / 3;

Vec2 turned_by(Vec2 vector, float radians) {
    const auto [sin, cos] = sin_cos(radians);
    return {vector.x * cos - vector.y * sin, vector.x * sin + vector.y * cos};
}

/// Draws a frame in a rectangle of `size`, whose bottom left is at the origin.
Transform fit_tile(const Frame& frame, Vec2 offset, Vec2 size, bool keep_proportions, TileFlips flips,
                   bool is_hexagonal) {
    Transform placed{
        .scale = {size.x / static_cast<float>(frame.size.width), size.y / static_cast<float>(frame.size.height)},
        .flip_x = flips.x,
        .flip_y = flips.y};
    if (keep_proportions) {
        placed.scale.x = placed.scale.y = std::min(placed.scale.x, placed.scale.y);
    }
    if (is_hexagonal) {
        placed.rotation = (flips.diagonal ? sixth_of_turn : 0) + (flips.turn_120 ? 2 * sixth_of_turn : 0);
    } else if (flips.diagonal) {
        placed.rotation = std::numbers::pi_v<float> / 2;
        placed.flip_x = flips.y;
        placed.flip_y = !flips.x;
        std::swap(size.x, size.y);
    }
    const Vec2 to_pivot = frame.pivot - Vec2{frame.size.width, frame.size.height} * 0.5F;
    placed.position = Vec2{size.x / 2 + offset.x * placed.scale.x, -size.y / 2 + offset.y * placed.scale.y} +
                      turned_by({to_pivot.x * (placed.flip_x ? -placed.scale.x : placed.scale.x),
                                 to_pivot.y * (placed.flip_y ? -placed.scale.y : placed.scale.y)},
                                placed.rotation);
    return placed;
}

const Frame* frame_of_tile(const Sheet& sheet, Tile tile) {
    return tile && tile.frame() < sheet.frame_count() ? &sheet.atlas().frames()[tile.frame()] : nullptr;
}

} // namespace

const MapLayer* TileMap::find_layer(std::string_view name) const noexcept {
    const auto found = std::ranges::find_if(layers, [&](const MapLayer& layer) {
        return name == layer.name ||
               (name.size() == layer.group.size() + 1 + layer.name.size() && name.starts_with(layer.group) &&
                name[layer.group.size()] == '/' && name.ends_with(layer.name));
    });
    return found != layers.end() ? &*found : nullptr;
}

const Tileset* TileMap::find_tileset(int frame) const noexcept {
    const auto after = std::ranges::upper_bound(tilesets, frame, {}, &Tileset::first_frame);
    return after != tilesets.begin() && frame - after[-1].first_frame < after[-1].frame_count ? &after[-1] : nullptr;
}

const TileInfo& TileMap::info(Tile tile) const noexcept {
    static const TileInfo none;
    const auto found = tile_info.find(tile.frame());
    return found != tile_info.end() ? found->second : none;
}

MapGrid TileMap::grid_of(const MapLayer& layer) const noexcept {
    MapGrid own = grid;
    own.cell = layer.cell.value_or(grid.cell);
    own.origin += layer.offset;
    return own;
}

std::optional<Transform> TileMap::place(const MapLayer& layer, Point cell, Tile tile) const noexcept {
    const Frame* frame = frame_of_tile(sheet, tile);
    if (frame == nullptr) {
        return std::nullopt;
    }
    const Tileset* tileset = find_tileset(tile.frame());
    const TileFit fit = tileset != nullptr ? tileset->fit : TileFit::own_size;
    const Bounds box = grid_of(layer).box(cell);
    Transform placed =
        fit_tile(*frame, tileset != nullptr ? tileset->offset : Vec2{},
                 fit == TileFit::own_size ? Vec2{frame->size.width, frame->size.height} : box.high - box.low,
                 fit == TileFit::contain, tile.flips(), grid.orientation == MapOrientation::hexagonal);
    placed.position += {box.low.x, box.high.y};
    return placed;
}

std::optional<Transform> TileMap::place(const MapLayer& layer, const MapObject& object) const noexcept {
    const Frame* frame = frame_of_tile(sheet, object.tile);
    if (frame == nullptr) {
        return std::nullopt;
    }
    const Tileset* tileset = find_tileset(object.tile.frame());
    Transform placed = fit_tile(*frame, tileset != nullptr ? tileset->offset : Vec2{}, object.size,
                                tileset != nullptr && tileset->objects_keep_proportions, object.tile.flips(), false);
    const Vec2 bottom_left{-object.pivot.x * object.size.x, (1 - object.pivot.y) * object.size.y};
    placed.position = layer.offset + object.position + turned_by(placed.position + bottom_left, object.rotation);
    placed.rotation += object.rotation;
    return placed;
}

} // namespace flipsheet
