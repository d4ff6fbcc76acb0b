#include "horde/game.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

namespace horde {
namespace {

constexpr float walking_speed = 62;
constexpr float blast_radius = 62; // At size 1, as the art has it.
constexpr glm::vec2 chest{0, -10};
constexpr std::size_t most_gems = 400;

} // namespace

Game::Game(flipsheet::Assets& assets)
    : scene_(assets.scene()), cast_(assets), swarm_(scene_, cast_),
      hero_(scene_.spawn({.machine = cast_.hero.machine, .layer = field_layer})) {
    plant(scene_, cast_, dice_);
}

void Game::step(const Controls& controls, shell::Seconds elapsed) {
    const auto seconds = static_cast<float>(elapsed.count());
    for (float* timer : {&until_fire_, &until_blast_, &until_vulnerable_}) {
        *timer -= seconds;
    }
    walk(controls.move, seconds);
    swarm_.move(position_, seconds);
    if (controls.blast && blast_ready()) {
        blast(2);
        until_blast_ = 4;
    }
    throw_fire();
    move_fire(seconds);
    suffer();
    gather(seconds);
    scene_.update(elapsed);
    count_the_fallen();
}

void Game::walk(glm::vec2 way, float seconds) {
    velocity_ = unit(way) * walking_speed;
    position_ = glm::clamp(position_ + velocity_ * seconds, 500 - world_reach, world_reach - 500);
    scene_.set_position(hero_, position_);
    scene_.set_parameter(hero_, "speed", glm::length(velocity_));
    scene_.face(hero_, velocity_);
}

void Game::throw_fire() {
    const auto hunters = swarm_.hunters();
    if (until_fire_ > 0 || hunters.empty()) {
        return;
    }
    until_fire_ = 0.26F;
    const auto distance = [&](std::uint32_t monster) { return glm::distance(swarm_.position(monster), position_); };
    const auto nearer = [&](std::uint32_t a, std::uint32_t b) { return distance(a) < distance(b); };
    const glm::vec2 way = swarm_.position(*std::min_element(hunters.begin(), hunters.end(), nearer)) - position_;
    const int count = std::min(3 + score_.level, 14);
    for (int ball = 0; ball < count; ++ball) {
        const float angle = std::atan2(way.y, way.x) + 0.22F * static_cast<float>(2 * ball + 1 - count);
        const flipsheet::SpriteId sprite = scene_.spawn(
            {.clip = cast_.fireball, .position = position_ + chest, .rotation = angle, .layer = air_layer});
        fireballs_.push_back({sprite, heading(angle) * 190.F, 0.9F, 3 + score_.level / 3});
    }
}

void Game::move_fire(float seconds) {
    for (Fireball& ball : fireballs_) {
        const glm::vec2 position = scene_.position(ball.sprite) + ball.velocity * seconds;
        scene_.set_position(ball.sprite, position);
        const std::optional<flipsheet::Box> flame = scene_.box(ball.sprite, "hit");
        for (const std::uint32_t monster : swarm_.hunters()) {
            if (ball.hits_left > 0 && flame && swarm_.touches(monster, *flame)) {
                --ball.hits_left;
                swarm_.hit(monster, 1, ball.velocity * 0.6F);
                scene_.spawn(
                    {.clip = cast_.spark, .position = position, .layer = air_layer, .play = {.despawn_at_end = true}});
            }
        }
        ball.seconds_left -= seconds;
        if (ball.seconds_left <= 0 || ball.hits_left == 0) {
            scene_.despawn(ball.sprite);
        }
    }
    std::erase_if(fireballs_, [&](const Fireball& ball) { return !scene_.contains(ball.sprite); });
}

void Game::blast(int size) {
    scene_.spawn({.clip = cast_.blast,
                  .position = position_,
                  .scale = {size, size},
                  .layer = light_layer,
                  .play = {.despawn_at_end = true}});
    for (const std::uint32_t monster : swarm_.hunters()) {
        const glm::vec2 way = swarm_.position(monster) - position_;
        if (glm::length(way / glm::vec2(1, 0.75F)) < blast_radius * static_cast<float>(size)) {
            swarm_.hit(monster, size, unit(way) * 240.F);
        }
    }
}

void Game::suffer() {
    const bool blinking = until_vulnerable_ > 0 && std::fmod(until_vulnerable_, 0.2F) > 0.1F;
    scene_.set_effects(hero_, {.flash = blinking ? flipsheet::Color{255, 60, 60, 200} : flipsheet::transparent,
                               .outline = flipsheet::white});
    const std::optional<flipsheet::Box> body = scene_.box(hero_, "body");
    const auto hunters = swarm_.hunters();
    if (until_vulnerable_ > 0 || !body ||
        std::none_of(hunters.begin(), hunters.end(), [&](auto monster) { return swarm_.touches(monster, *body); })) {
        return;
    }
    until_vulnerable_ = 1.5F;
    if (--score_.hearts > 0) {
        blast(1);
    } else {
        blast(4);
        score_ = {};
    }
}

void Game::gather(float seconds) {
    for (const flipsheet::SpriteId gem : gems_) {
        const glm::vec2 way = position_ - scene_.position(gem);
        if (glm::length(way) < 10) {
            scene_.despawn(gem);
            ++score_.gems;
        } else if (glm::length(way) < 95) {
            scene_.set_position(gem, scene_.position(gem) + unit(way) * 170.F * seconds);
        }
    }
    std::erase_if(gems_, [&](flipsheet::SpriteId gem) { return !scene_.contains(gem); });
    if (score_.gems >= score_.gems_needed()) {
        score_ = {std::min(score_.hearts + 1, Score::most_hearts), score_.level + 1, 0, score_.kills};
    }
}

void Game::count_the_fallen() {
    for (const flipsheet::Event& event : scene_.events()) {
        if (!swarm_.handle(event)) {
            continue;
        }
        best_kills_ = std::max(best_kills_, ++score_.kills);
        if (dice_.below(3) == 0) {
            gems_.push_back(
                scene_.spawn({.clip = cast_.gem, .position = scene_.position(event.sprite), .layer = field_layer}));
        }
        if (gems_.size() > most_gems) {
            scene_.despawn(gems_.front());
            gems_.erase(gems_.begin());
        }
        swarm_.revive(static_cast<std::uint32_t>(event.user), position_);
    }
}

Controls Game::autopilot() const {
    glm::vec2 urge = velocity_ * 0.02F - position_ * 0.0004F + glm::vec2(0.05F, 0);
    int closing_in = 0;
    for (const std::uint32_t monster : swarm_.hunters()) {
        const glm::vec2 away = position_ - swarm_.position(monster);
        const float distance = std::fmax(glm::length(away), 1.F);
        urge += distance < 70 ? unit(away) * 500.F / (distance * distance) : glm::vec2(0);
        closing_in += distance < 70 ? 1 : 0;
    }
    for (const flipsheet::SpriteId gem : gems_) {
        const glm::vec2 way = scene_.position(gem) - position_;
        urge += unit(way) * 400.F / std::fmax(glm::dot(way, way), 4900.F);
    }
    // It turns gradually, so it runs in arcs rather than dithering on the spot.
    return {.move = unit(velocity_) * 5.F + unit(urge), .blast = closing_in > 10};
}

} // namespace horde
