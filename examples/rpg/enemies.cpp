// The enemies. They wander, chase the hero when it is near, and dissolve when they die.

#include "rpg/world.hpp"

namespace rpg {
namespace {

constexpr float sight = 95;
constexpr float camp_radius = 70; // They keep out of the camp.

Enemy* enemy_of(World& world, SpriteId id) {
    const std::uint64_t user = world.scene.user(id);
    return user > 0 ? &world.state.enemies.at(static_cast<std::size_t>(user - 1)) : nullptr;
}

void show_health(World& world, const Enemy& enemy) {
    const std::size_t index = world.horde.index_of(enemy.sprite).value();
    world.horde.set_shown(world.health_bar, index, enemy.health > 0);
    world.horde.set_fill(world.health_bar, index, static_cast<float>(std::max(enemy.health, 0)) / Enemy::full_health);
}

/// The material of the actors' layer dissolves a sprite as its first custom value goes to 1. See screen.cpp.
void die(World& world, const Enemy& enemy) {
    world.scene.stop(enemy.sprite);
    world.scene.tween(enemy.sprite, {.custom = {1}, .duration = 600ms, .despawn_at_end = true, .name = "dissolved"});
    drop_coins(world, world.scene.position(enemy.sprite));
    ++world.state.kills;
}

} // namespace

void spawn_enemy(World& world, std::size_t number) {
    const Rect area = world.level.data().area;
    Vec2 point;
    do {
        point = {world.random(0, static_cast<float>(area.width)), world.random(0, static_cast<float>(area.height))};
    } while (!world.is_walkable(point) || length(point - world.state.camera) < sight + 10);
    const MachineId machine = world.scene.machine(world.enemies.at(number % world.enemies.size()), "enemy");
    const SpriteDesc desc{.machine = machine, .position = point, .layer = actor_layer, .user = number + 1};
    const SpriteId id = number < world.horde.size() ? world.horde.replace(number, desc) : world.horde.push(desc);
    world.scene.set_time_scale(id, world.random(0.8F, 1.25F));
    world.state.enemies.at(number) = {.sprite = id};
}

void steer_enemies(World& world, float seconds) {
    Scene& scene = world.scene;
    const Vec2 hero = scene.position(world.state.hero.sprite);
    const Vec2 camp = world.place("fire").position;
    for (Enemy& enemy : world.state.enemies) {
        if (enemy.health <= 0 || scene.tweening(enemy.knock_back)) {
            continue;
        }
        const Vec2 position = scene.position(enemy.sprite);
        const float distance = length(hero - position);
        if ((enemy.seconds_to_turn -= seconds) <= 0) {
            const Vec2 whim = heading_at(world.random(0, 7));
            enemy.heading = direction(distance < sight ? direction(hero - position) + whim * 0.6F : whim);
            enemy.heading = length(position - camp) < camp_radius ? direction(position - camp) : enemy.heading;
            enemy.seconds_to_turn = distance < 2 * sight ? world.random(0.3F, 0.8F) : world.random(1, 3);
            scene.face(enemy.sprite, enemy.heading);
        }
        world.walk(enemy.sprite, enemy.heading * (seconds * (distance < sight ? 26.0F : 12.0F)));
        if (distance < 9) {
            hurt_hero(world, direction(hero - position) * 18);
        }
    }
}

std::span<const SpriteId> enemies_hit_by(World& world, SpriteId weapon) {
    Scene& scene = world.scene;
    const std::optional<Box> reach = scene.box(weapon, "hit");
    if (!reach) {
        return {};
    }
    scene.query_area(reach->bounds(), world.found,
                     {.layers = {actor_layer, actor_layer}, .box = scene.name_id("body")});
    std::erase_if(world.found, [&](SpriteId id) {
        const Enemy* enemy = enemy_of(world, id);
        return enemy == nullptr || enemy->health <= 0 || !reach->overlaps(*scene.box(id, "body"));
    });
    return world.found;
}

void hurt_enemy(World& world, SpriteId id, int damage, Vec2 push) {
    Enemy& enemy = *enemy_of(world, id);
    enemy.health -= damage;
    enemy.knock_back = show_hit(world, id, damage, push, damage > 15 ? Color{255, 223, 94} : white);
    world.scene.trigger(id, "hit");
    show_health(world, enemy);
    if (enemy.health <= 0) {
        die(world, enemy);
    }
}

void select_enemy(World& world, Vec2 point) {
    const SpriteId under = world.scene.pick(point, 128, {actor_layer, actor_layer});
    if (enemy_of(world, under) != nullptr && under != world.state.selected) {
        if (world.scene.contains(world.state.selected)) {
            world.scene.set_outline(world.state.selected, transparent);
        }
        world.scene.set_outline(world.state.selected = under, {255, 223, 94});
    }
}

} // namespace rpg
