// Loads the art, and answers questions about the level.

#include "rpg/world.hpp"
#include "shell/captions.hpp"

#include <cmath>
#include <stdexcept>

namespace rpg {

World::World()
    : scene({.on_misuse = shell::report}),
      level(assets.load_map(shell::art("rpg/level.tmx"),
                            {.first_layer = ground_layer,
                             .layers = {{.name = "trees", .layer = actor_layer, .y_sorted = true, .depth = -3}}})),
      type(scene, shell::font()), hero(assets.load(shell::art("rpg/hero.sheet.json"))),
      elder(assets.load(shell::art("rpg/elder.json"))), items(assets.load(shell::art("rpg/items.json"))),
      effects(assets.load(shell::art("effects.json"))), light(assets.load(shell::art("rpg/light.json"))),
      panel(assets.load(shell::art("rpg/panel.png"))), solid(scene.add_sheet(solid_sheet())),
      flame(scene.clip(scene.add_sheet(load(shell::art("rpg/flame.png"), {.cell = {7, 8}})), "default")) {
    FontSheet hebrew =
        grid_font(load(shell::art("rpg/hebrew.png"), {.cell = {7, 9}}), "אבגדהוזחטיךכלםמןנסעףפץצקרשת", {.spacing = -1});
    hebrew.font.baseline = type.font().baseline;
    type.add_fallback(std::move(hebrew));

    std::size_t kind = 0;
    for (const std::string colour : {"violet", "red", "blue"}) {
        for (const char* creature : {"_slime", "_bat", "_toadstool", "_skeleton"}) {
            enemies.at(kind++) = assets.load(shell::art("rpg/" + colour + creature + ".sheet.json"));
        }
    }
    // The bar stays upright and unsquashed, in a layer above the trees.
    health_bar = horde.add_decoration({.sheet = solid,
                                       .offset = {-7, 3},
                                       .layer = overlay_layer,
                                       .inherit = Inherit::none,
                                       .size = Vec2{14, 2},
                                       .tint = {232, 67, 79},
                                       .empty_tint = {36, 26, 51},
                                       .shown = false});
    // A layer that has an order is one draw call, however many sheets it shows. The trees have given the actors theirs.
    for (const int layer : {ground_layer, overlay_layer, hud_layer}) {
        scene.configure_layer(layer, {.order = Order::depth});
    }
    scene.configure_layer(light_layer, {.blend = Blend::screen});
}

const MapObject& World::place(std::string_view name) const {
    const MapLayer* places = level.data().find_layer("places");
    for (const MapObject& object : places != nullptr ? std::span(places->objects) : std::span<const MapObject>()) {
        if (object.name == name) {
            return object;
        }
    }
    throw std::runtime_error("the level has no place named " + std::string(name));
}

bool World::is_walkable(Vec2 point) const {
    const Point cell = level.cell_at("ground", point);
    const Tile ground = level.tile("ground", cell);
    return ground != Tile{} && level.data().info(ground).type != "solid" &&
           level.data().info(level.tile("trees", cell)).type != "solid";
}

bool World::walk(SpriteId id, Vec2 step) {
    const Vec2 from = scene.position(id);
    for (const Vec2 tried : {step, Vec2{step.x, 0}, Vec2{0, step.y}}) {
        if (is_walkable(from + tried)) {
            scene.set_position(id, from + tried);
            return tried == step;
        }
    }
    return false;
}

float World::random(float low, float high) {
    state.seed = state.seed * 1664525 + 1013904223;
    return low + (high - low) * static_cast<float>(state.seed >> 8U) / (1 << 24);
}

float length(Vec2 vector) { return std::sqrt(vector.x * vector.x + vector.y * vector.y); }
Vec2 direction(Vec2 vector) { return vector == Vec2{} ? vector : vector * (1 / length(vector)); }
Vec2 heading_at(float radians) { return {std::cos(radians), std::sin(radians)}; }

} // namespace rpg
