#pragma once

#include "gl/gl_fixture.hpp"

#include <flipsheet/tilemap/map_view.hpp>

namespace flipsheet::test {

/// Cells of 2x2, and the frames red, green, blue, corners (RG over BY) and tall (yellow, of 2x4).
/// Each layer is written as rows of the frames' numbers, with dots for empty cells.
inline TileMap small_map(const std::vector<std::pair<std::string, std::vector<std::string>>>& layers) {
    const Image art = picture({"RRGGBBRGYY", "RRGGBBBYYY", "........YY", "........YY"});
    std::vector<Frame> frames;
    for (int i = 0; i < 5; ++i) {
        const Size size{2, i == 4 ? 4 : 2};
        frames.push_back({.rect = {2 * i, 0, size.width, size.height}, .size = size, .pivot = {1, 1}});
    }
    TileMap map{Sheet(Atlas({art}, frames), {"red", "green", "blue", "corners", "tall"}), {.cell = {2, 2}}};
    for (const auto& [name, rows] : layers) {
        MapLayer& layer = map.layers.emplace_back(MapLayer{.name = name});
        for (int y = 0; y < std::ssize(rows); ++y) {
            for (int x = 0; x < std::ssize(rows[y]); ++x) {
                layer.tiles.set({x, y}, Tile(rows[y][x] - '0'));
            }
        }
    }
    return map;
}

} // namespace flipsheet::test
