// What only looks good: hits, lights and coins. All of it is tweens, so it pauses and is saved with the scene.

#include "rpg/world.hpp"

namespace rpg {

TweenId show_hit(World& world, SpriteId id, int damage, Vec2 push, Color color) {
    Scene& scene = world.scene;
    const Vec2 position = scene.position(id);
    const SpriteId number = world.type.spawn(
        std::to_string(damage), {.position = position, .tint = color, .layer = overlay_layer, .depth = 1, .height = 20},
        {.pivot = {0.5F, 1}});
    scene.tween_sequence(number, {{{.height = 34, .duration = 450ms, .ease = Ease::out_back},
                                   {.opacity = 0, .duration = 200ms, .despawn_at_end = true}}});
    scene.spawn({.clip = scene.clip(world.effects, "spark"),
                 .position = position - push * 0.2F,
                 .layer = overlay_layer,
                 .play = {.despawn_at_end = true},
                 .height = 9});

    scene.set_flash(id, white);
    scene.set_scale(id, {1.35F, 0.7F});
    scene.tween(id, {.flash = transparent, .duration = 160ms});
    scene.tween(id, {.scale = Vec2{1, 1}, .duration = 450ms, .ease = Ease::out_elastic});
    scene.hit_stop(id, 60ms); // It holds the white, squashed pose for a moment.
    return scene.tween(id, {.position = world.is_walkable(position + push) ? push : Vec2{},
                            .duration = 220ms,
                            .ease = Ease::out_cubic,
                            .relative = true});
}

void add_light(World& world, SpriteId owner, float scale) {
    const SpriteId glow = world.scene.spawn(
        {.clip = world.scene.clip(world.light, "flicker"), .scale = {scale, scale}, .layer = light_layer});
    world.scene.attach(glow, owner, {.inherit = Inherit::position});
}

void drop_coins(World& world, Vec2 point) {
    Scene& scene = world.scene;
    for (int i = 0; i < 3; ++i) {
        const SpriteId coin =
            scene.spawn({.clip = scene.clip(world.items, "coin"), .position = point, .layer = actor_layer});
        scene.tween(coin, {.position = heading_at(world.random(0, 7)) * 16,
                           .duration = 600ms,
                           .ease = Ease::out_quad,
                           .relative = true});
        scene.tween_sequence(coin, {{{.height = world.random(14, 24), .duration = 180ms, .ease = Ease::out_quad},
                                     {.height = 0, .duration = 600ms, .ease = Ease::out_bounce},
                                     {.duration = 100ms * i, .name = "landed"}}});
    }
}

void on_coin_event(World& world, const Event& event) {
    Scene& scene = world.scene;
    if (event.marker == "landed") {
        scene.set_layer(event.sprite, hud_layer);
        scene.set_position(event.sprite, world.to_picture(scene.position(event.sprite)));
        scene.tween(event.sprite, {.position = scene.position(world.state.hud.coin_count) + Vec2{-7, 4},
                                   .duration = 550ms,
                                   .ease = Ease::in_back,
                                   .despawn_at_end = true,
                                   .name = "collected"});
    } else if (event.marker == "collected") {
        ++world.state.coins;
        show_coins(world);
    }
}

} // namespace rpg
