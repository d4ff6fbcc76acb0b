// The hero. Its clips, facings, windows and combo are in art/rpg/hero.sheet.json.

#include "rpg/world.hpp"

#include <algorithm>
#include <cmath>

namespace rpg {
namespace {

constexpr float run_speed = 80;
constexpr Vec2 to_chest{0, -9};

bool is_attacking(const World& world) {
    const std::string_view state = world.scene.state(world.state.hero.sprite);
    return state != "idle" && state != "run";
}

void throw_fire(World& world) {
    Hero& hero = world.state.hero;
    const SpriteId ball = world.scene.spawn({.clip = world.scene.clip(world.effects, "fireball"),
                                             .position = world.scene.position(hero.sword) + heading_at(hero.aim) * 14,
                                             .rotation = hero.aim,
                                             .layer = overlay_layer});
    world.scene.tween(
        ball, {.position = heading_at(hero.aim) * 200, .duration = 900ms, .relative = true, .despawn_at_end = true});
    add_light(world, ball, 0.6F);
    std::shift_right(hero.fireballs.begin(), hero.fireballs.end(), 1);
    hero.fireballs[0] = ball;
    hero.reload_seconds = 0.25F;
}

void swing_sword(World& world, std::string_view blow) {
    const Hero& hero = world.state.hero;
    const float sweep = blow == "backslash" ? -1.5F : (blow == "finisher" ? 3.2F : 1.5F);
    world.scene.set_rotation(hero.sword, hero.aim - sweep);
    world.scene.tween(hero.sword, {.rotation = hero.aim + sweep, .duration = 240ms, .ease = Ease::in_out_quart});
    if (blow == "finisher") {
        world.scene.tween(hero.sprite, {.height = 7, .duration = 110ms, .ease = Ease::out_quad, .yoyo = true});
        ++world.state.finishers;
    }
}

void strike(World& world) {
    Scene& scene = world.scene;
    const Hero& hero = world.state.hero;
    const bool finisher = scene.state(hero.sprite) == "finisher";
    const SpriteId slash = scene.spawn({.clip = scene.clip(world.items, "slash"),
                                        .position = scene.position(hero.sprite) + to_chest,
                                        .scale = Vec2{1, 1} * (finisher ? 1.5F : 1),
                                        .rotation = hero.aim,
                                        .layer = overlay_layer,
                                        .play = {.despawn_at_end = true}});
    for (const SpriteId enemy : enemies_hit_by(world, slash)) {
        const Vec2 away = direction(scene.position(enemy) - scene.position(hero.sprite));
        hurt_enemy(world, enemy, static_cast<int>(world.random(8, 13)) * (finisher ? 2 : 1),
                   away * (finisher ? 34 : 10));
        scene.hit_stop(hero.sprite, 60ms);
    }
}

} // namespace

void spawn_hero(World& world) {
    Scene& scene = world.scene;
    Hero& hero = world.state.hero;
    world.state.camera = world.place("start").position;
    hero.sprite = scene.spawn({.machine = scene.machine(world.hero, "hero"),
                               .position = world.state.camera,
                               .layer = actor_layer,
                               .report_states = true});

    // The sword takes all from the hero but its angle, and the shadow nothing but its place on the ground.
    hero.sword = scene.spawn({.clip = scene.clip(world.items, "sword")});
    scene.attach(hero.sword, hero.sprite,
                 {.socket = "hand", .inherit = Inherit::all & ~(Inherit::rotation | Inherit::flip)});
    const SpriteId shadow = scene.spawn({.clip = scene.clip(world.items, "shadow"), .layer = ground_layer, .depth = 1});
    scene.attach(shadow, hero.sprite, {.inherit = Inherit::position});
    add_light(world, hero.sprite, 2);
}

void steer_hero(World& world, const Input& input, float seconds) {
    Scene& scene = world.scene;
    Hero& hero = world.state.hero;
    if (input.attack) {
        scene.trigger(hero.sprite, "attack", 300ms); // A press that comes a little early waits for the combo's window.
    }
    scene.set_parameter(hero.sprite, "moving", length(input.move));
    if (!scene.tweening(hero.knock_back) && scene.hit_stop_left(hero.sprite) == 0s) {
        world.walk(hero.sprite, direction(input.move) * (run_speed * seconds * (is_attacking(world) ? 0.3F : 1)));
    }
    const Vec2 to_cursor = world.from_picture(input.cursor) - (scene.position(hero.sprite) + to_chest);
    hero.aim = std::atan2(to_cursor.y, to_cursor.x);
    scene.face(hero.sprite, to_cursor);
    scene.set_rotation(hero.sword, hero.aim); // While it swings, the tween overrules this.

    if (hero.reload_seconds -= seconds; input.shoot && hero.reload_seconds <= 0) {
        throw_fire(world);
    }
    for (const SpriteId ball : hero.fireballs) {
        if (const std::span<const SpriteId> hit = enemies_hit_by(world, ball); !hit.empty()) {
            hurt_enemy(world, hit[0], static_cast<int>(world.random(5, 9)),
                       heading_at(scene.transform(ball).rotation) * 8);
            scene.despawn(ball);
        }
    }
}

void on_hero_event(World& world, const Event& event) {
    if (event.kind == EventKind::state_entered && event.marker != "idle" && event.marker != "run") {
        swing_sword(world, event.marker);
    } else if (event.kind == EventKind::window_opened && event.marker == "active") {
        strike(world);
    }
}

void hurt_hero(World& world, Vec2 push) {
    Scene& scene = world.scene;
    Hero& hero = world.state.hero;
    if (scene.tweening(hero.recovery)) {
        return;
    }
    hero.knock_back = show_hit(world, hero.sprite, 2, push, {255, 96, 96});
    hero.recovery = scene.tween(hero.sprite, {.opacity = 0.4F, .duration = 90ms, .repeat = 6, .yoyo = true});
    if ((hero.health -= 2) <= 0) {
        scene.cancel_tween(hero.knock_back);
        scene.set_position(hero.sprite, world.place("start").position);
        hero.health = Hero::full_health;
        show_notice(world, "YOU WAKE UP BY THE FIRE");
    }
}

} // namespace rpg
