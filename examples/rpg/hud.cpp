// The bars, the counter, notices and the dialogue box. Positions here are pixels of the picture.

#include "rpg/world.hpp"

namespace rpg {
namespace {

constexpr Vec2 hero_bar_size{60, 4};
constexpr Vec2 dialogue_size{300, 38};

TextStyle centred() { return {.align = Align::center, .pivot = {0.5F, 0.5F}}; }

SpriteId spawn_box(World& world, Vec2 corner, Vec2 size) {
    const SpriteId box = world.scene.spawn({.sheet = world.panel, .position = corner, .layer = hud_layer});
    world.scene.set_pivot(box, Vec2{0, 0});
    world.scene.set_panel(box, Panel{.size = size, .borders = Borders{4, 4, 4, 4}});
    return box;
}

SpriteId open_dialogue(World& world, std::string_view words) {
    Scene& scene = world.scene;
    const SpriteId box = spawn_box(world, {(picture.width - dialogue_size.x) / 2, picture.height}, dialogue_size);
    scene.tween(
        box, {.position = Vec2{0, -dialogue_size.y - 16}, .duration = 250ms, .ease = Ease::out_back, .relative = true});

    TextStyle style{.width = dialogue_size.x - 16, .line_spacing = 1};
    for (const std::string_view word : {"COMBO", "FIRE", "TORCH", "קומבו", "אש", "הלפיד"}) {
        const std::size_t start = words.find(word);
        if (start == std::string_view::npos) {
            continue;
        }
        const std::size_t end = start + word.size();
        style.colors.push_back({start, end, {255, 200, 70}});
        if (word == "FIRE" || word == "אש") {
            style.motions.push_back({.begin = start, .end = end, .reach = 1});
            style.icons.push_back({.begin = end, .end = end, .clip = world.flame});
        }
    }
    const SpriteId text = world.type.spawn(words, {}, style);
    scene.attach(text, box, {.offset = {8, 6}});
    scene.attach(world.type.spawn(world.state.hud.is_in_hebrew ? "T ENGLISH" : "T עברית", {}, {.pivot = {1, 1}}), box,
                 {.offset = {dialogue_size.x - 4, 0}});
    world.type.reveal(text, 0);
    const int letters = world.type.letters(text);
    scene.tween(text, {.letters = letters, .duration = 20ms * letters, .delay = 200ms});
    return box;
}

} // namespace

void spawn_hud(World& world) {
    Scene& scene = world.scene;
    Hud& hud = world.state.hud;
    spawn_box(world, {4, 4}, {132, 20});
    scene.spawn({.clip = scene.clip(world.effects, "heart"), .position = {14, 14}, .layer = hud_layer});
    scene.set_panel(scene.spawn({.sheet = world.solid, .position = {21, 11}, .tint = {36, 26, 51}, .layer = hud_layer}),
                    Panel{.size = hero_bar_size + Vec2{2, 2}});
    hud.health_bar =
        scene.spawn({.sheet = world.solid, .position = {22, 12}, .tint = {232, 67, 79}, .layer = hud_layer});
    scene.spawn({.clip = scene.clip(world.items, "coin"), .position = {95, 18}, .layer = hud_layer});
    hud.coin_count = world.type.spawn("0", {.position = {102, 14}, .layer = hud_layer}, {.pivot = {0, 0.5F}});
    hud.notice = world.type.spawn(
        "", {.position = {picture.width / 2, 60}, .scale = {2, 2}, .layer = hud_layer, .group = menu_time});
    world.type.spawn("WASD WALK  SPACE SWORD  F FIRE  N NIGHT  P PAUSE  K SAVE  L LOAD",
                     {.position = {picture.width / 2, picture.height - 7}, .layer = hud_layer}, centred());
}

void update_hud(World& world) {
    Scene& scene = world.scene;
    Hud& hud = world.state.hud;
    scene.set_panel(hud.health_bar,
                    Panel{.size = hero_bar_size,
                          .crop = {{0, 0}, {static_cast<float>(world.state.hero.health) / Hero::full_health, 1}}});

    const MapObject& elder = world.place("elder");
    const bool near_elder = length(elder.position - scene.position(world.state.hero.sprite)) < 44;
    if (near_elder && !hud.dialogue) {
        hud.dialogue = open_dialogue(
            world, property_or(elder.properties, hud.is_in_hebrew ? "says_in_hebrew" : "says", std::string()));
    } else if (!near_elder && hud.dialogue) {
        scene.tween(std::exchange(hud.dialogue, {}), {.position = Vec2{0, 70},
                                                      .duration = 200ms,
                                                      .ease = Ease::in_back,
                                                      .relative = true,
                                                      .despawn_at_end = true});
    }
}

void switch_language(World& world) {
    Hud& hud = world.state.hud;
    hud.is_in_hebrew = !hud.is_in_hebrew;
    world.scene.despawn(std::exchange(hud.dialogue, {})); // It opens again in the other language.
}

void show_coins(World& world) {
    const SpriteId count = world.state.hud.coin_count;
    world.type.set_text(count, std::to_string(world.state.coins), {.pivot = {0, 0.5F}});
    world.scene.set_scale(count, {1.6F, 1.6F});
    world.scene.tween(count, {.scale = Vec2{1, 1}, .duration = 200ms, .ease = Ease::out_quad});
}

void show_notice(World& world, std::string_view text, bool stays) {
    const SpriteId notice = world.state.hud.notice;
    world.type.set_text(notice, text, centred());
    world.scene.cancel_tweens(notice);
    world.scene.set_tint(notice, white);
    if (!stays) {
        world.scene.tween(notice, {.opacity = 0, .duration = 400ms, .delay = 1s});
    }
}

} // namespace rpg
