#pragma once

#include "support/art.hpp"

#include <flipsheet/text/text.hpp>
#include <flipsheet/tilemap/map_view.hpp>

namespace flipsheet::test {

/// A small game with a little of everything that a snapshot holds. A stored snapshot comes from this, so what it does
/// must never change.
struct SavedGame {
    static Sheet striped(const char* name, int frames, int side) {
        Image image = filled(frames * side, side);
        for (int i = 0; i < image.width * side; ++i) {
            const auto level = [](int value) { return static_cast<std::uint8_t>(value); };
            image.pixels[i] = {level(i % image.width / side * 70), level(i % side * 40), level(i / image.width * 40)};
        }
        Sheet sheet = grid(image, {.cell = {side, side}});
        sheet.name = name;
        sheet.add_clip({.name = "cycle", .frames = {0, 1, 2}, .fps = 10});
        for (int frame = 0; frame < frames; ++frame) {
            sheet.set_socket("hand", frame, {side, frame});
        }
        return sheet;
    }
    static TileMap small_level() {
        TileMap map{striped("level", 4, 4), {.cell = {4, 4}}, {{.name = "ground"}, {.name = "trees"}, {.name = "sky"}}};
        map.tile_info[0].clip = "cycle";
        for (int i = 0; i < 12; ++i) {
            map.layers[i % 3].tiles.set({i, 10 + i % 4}, Tile(i % 4));
        }
        map.layers[1].objects = {{.shape = ObjectShape::tile, .position = {50, 50}, .size = {8, 4}, .tile = Tile(3)}};
        map.layers[2].parallax = {0.5, 1};
        return map;
    }

    void play() {
        using namespace std::chrono_literals;
        const ClipId cycle = scene.clip(hero_art, "cycle");
        const SpriteId hero = scene.spawn({.clip = cycle, .position = {12, 14}, .scale = {2, 2}, .flip_x = true});
        const SpriteId armour = scene.spawn({.sheet = hero_art, .tint = {255, 0, 255, 200}});
        const SpriteId sword = scene.spawn({.clip = cycle, .height = 2});
        const SpriteId shadow = scene.spawn({.sheet = solid, .scale = {6, 2}, .tint = {0, 0, 90}, .layer = -1});
        scene.set_tint(hero, {255, 200, 100});
        scene.set_height(hero, 3);
        scene.attach(armour, hero, {.offset = {0, 3}, .share_clock = true, .inherit = Inherit::all});
        scene.attach(sword, hero, {.socket = "hand", .scale = {0.5, 1}, .flip_y = true});
        scene.attach(shadow, hero, {.offset = {-3, 12}, .inherit = Inherit::position});
        scene.set_effects(sword, {.flash = {255, 0, 0, 99}, .outline = white});

        const SpriteId box = scene.spawn({.sheet = hero_art, .position = {30, 4}, .layer = 2});
        scene.set_pivot(box, Vec2{0, 0});
        scene.set_panel(box, Panel{.size = Vec2{30, 14}, .borders = Borders{1, 1, 1, 1}, .center = Fill::tile});
        const SpriteId text = font.spawn("abc cab", {}, {.width = 20, .colors = {{1, 2, {0, 255, 0}}}});
        scene.attach(text, box, {.offset = {2, 2}});
        font.reveal(text, 0);
        scene.tween(text, {.letters = 6, .duration = 600ms});

        const auto walker = [&](float x) { return scene.spawn({.clip = cycle, .position = {x, 32}}); };
        scene.tween(walker(8), {.height = 8, .duration = 200ms, .yoyo = true});
        scene.tween(walker(18), {.position = Vec2{8, 4}, .duration = 400ms, .relative = true});
        scene.tween(walker(40), {.position = Vec2{4, 0}, .duration = 400ms, .shakes = 1});
        scene.tween(walker(52), {.scale = Vec2{2, 1}, .opacity = 0.5F, .duration = 200ms, .delay = 300ms});

        level.set_tile("ground", {2, 15}, Tile(2, {.x = true}));
        level.set_tile("trees", {9, 14}, Tile(1));
        level.set_tile("trees", {1, 11}, Tile());
        scene.update(250ms);
    }

    Scene scene;
    SheetId hero_art = scene.add_sheet(striped("hero", 3, 6));
    SheetId solid = scene.add_sheet(solid_sheet());
    Typesetter font{scene, grid_font(striped("font", 4, 4), "abc?")};
    MapView level{scene, small_level(), {.layers = {{.name = "trees", .layer = 0, .y_sorted = true}}}};
};

} // namespace flipsheet::test
