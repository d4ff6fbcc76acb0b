#include "horde/swarm.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <cmath>

namespace horde {
namespace {

constexpr float hunting_range = 400;
constexpr float elbow_room = 15;
constexpr int cells_across = 2 * static_cast<int>(hunting_range / elbow_room) + 8;
constexpr float full_turn = 6.2831853F;

/// Teams hold territories, which wind outwards from the middle of the world.
int team_at(glm::vec2 position) {
    const float turns = std::atan2(position.y, position.x) / full_turn + glm::length(position) / 2200;
    return static_cast<int>(4 * (turns + 1)) % 4;
}

} // namespace

glm::vec2 unit(glm::vec2 vector) { return glm::length(vector) > 1e-3F ? glm::normalize(vector) : glm::vec2(0); }
glm::vec2 heading(float radians) { return {std::cos(radians), std::sin(radians)}; }

Swarm::Swarm(flipsheet::Scene& scene, const Cast& cast)
    : scene_(scene), cast_(cast), monsters_(size), positions_(size), cells_(std::size_t{cells_across} * cells_across) {
    for (std::uint32_t monster = 0; monster < size; ++monster) {
        sprites_.push_back(scene.spawn({.clip = species(monster).actor.walk, .layer = field_layer, .user = monster}));
        glm::vec2 position = dice_.anywhere();
        while (glm::length(position) < 80) {
            position = dice_.anywhere();
        }
        place(monster, position);
    }
}

const Species& Swarm::species(std::uint32_t monster) const { return cast_.species[monster % cast_.species.size()]; }

void Swarm::place(std::uint32_t monster, glm::vec2 position) {
    const Species& kind = species(monster);
    const flipsheet::SpriteId sprite = sprites_[monster];
    const glm::vec2 around = unit({-position.y, position.x});
    monsters_[monster] = {.velocity = around * kind.speed * 0.5F, .health = kind.health, .team = team_at(position)};
    positions_[monster] = position;
    scene_.set_position(sprite, position);
    scene_.set_effects(sprite, {.palette_row = monsters_[monster].team});
    scene_.run(sprite, kind.actor.machine);
    scene_.face(sprite, around);
    scene_.seek(sprite, scene_.random_phase(kind.actor.walk, monster));
}

void Swarm::revive(std::uint32_t monster, glm::vec2 hero) {
    place(monster, hero + heading(dice_.between(0, full_turn)) * dice_.between(0.93F, 1) * hunting_range);
}

std::size_t Swarm::count() const {
    return std::ranges::count_if(sprites_, [this](flipsheet::SpriteId sprite) { return scene_.contains(sprite); });
}

void Swarm::move(glm::vec2 hero, float seconds) {
    hunters_.clear();
    for (std::uint32_t number = 0; number < size; ++number) {
        Monster& monster = monsters_[number];
        glm::vec2& position = positions_[number];
        const glm::vec2 way = hero - position;
        if (monster.health <= 0) {
            monster.velocity = {0, 0};
        } else if (glm::dot(way, way) < hunting_range * hunting_range) {
            hunters_.push_back(number);
            monster.velocity = unit(way) * species(number).speed;
            scene_.face(sprites_[number], way);
        } else if (std::abs(position.x) > world_reach || std::abs(position.y) > world_reach) {
            position = glm::clamp(-position, -world_reach, world_reach); // Round to the other side.
        }
        position += (monster.velocity + monster.push) * seconds;
        monster.push -= glm::clamp(monster.push, -600 * seconds, 600 * seconds);
    }
    keep_apart(hero);
    scene_.set_positions(sprites_, positions_);
}

void Swarm::keep_apart(glm::vec2 hero) {
    for (std::vector<std::uint32_t>& cell : cells_) {
        cell.clear();
    }
    for (const std::uint32_t monster : hunters_) {
        const glm::ivec2 at =
            glm::clamp(glm::ivec2((positions_[monster] - hero) / elbow_room + cells_across / 2.F), 1, cells_across - 2);
        for (int neighbour = 0; neighbour < 9; ++neighbour) {
            for (const std::uint32_t other :
                 cells_[(at.y + neighbour / 3 - 1) * cells_across + at.x + neighbour % 3 - 1]) {
                const glm::vec2 apart = positions_[monster] - positions_[other];
                const glm::vec2 shove = unit(apart) * std::fmax(elbow_room - glm::length(apart), 0.F) * 0.2F;
                positions_[monster] += shove;
                positions_[other] -= shove;
            }
        }
        cells_[at.y * cells_across + at.x].push_back(monster);
    }
}

bool Swarm::touches(std::uint32_t monster, const flipsheet::Box& box) const {
    const glm::vec2 way = positions_[monster] - glm::vec2(box.corners[0]);
    if (glm::dot(way, way) > 48 * 48 || scene_.state(sprites_[monster]) != "walk") {
        return false;
    }
    const std::optional<flipsheet::Box> body = scene_.box(sprites_[monster], "body");
    return body && body->overlaps(box);
}

void Swarm::hit(std::uint32_t monster, int damage, glm::vec2 push) {
    Monster& victim = monsters_[monster];
    if (victim.health > 0) {
        victim.health -= damage;
        victim.push = push;
        scene_.trigger(sprites_[monster], victim.health > 0 ? "hit" : "killed");
        scene_.set_effects(sprites_[monster], {.flash = flipsheet::white, .palette_row = victim.team});
    }
}

bool Swarm::handle(const flipsheet::Event& event) {
    if (event.marker == "flash_over") {
        scene_.set_effects(event.sprite, {.palette_row = monsters_[event.user].team});
    }
    return event.kind == flipsheet::EventKind::finished &&
           event.clip == species(static_cast<std::uint32_t>(event.user)).die;
}

} // namespace horde
