#include "game_window.hpp"

#include <glm/glm.hpp>

#include <algorithm>
#include <cmath>
#include <iostream>

using namespace flipsheet;
using namespace std::chrono_literals;

void report(std::string_view message) { std::cerr << "problem: " << message << '\n'; }

struct Game {
    Scene scene{{.on_misuse = report}};
    SheetId fox_art = scene.add_sheet(load("art/fox.json"));
    SpriteId fox = scene.spawn({.clip = scene.clip(fox_art, "walk_right")});

    ClipId fox_idle = four_ways(fox_art, "idle");
    ClipId fox_walk = four_ways(fox_art, "walk");
    glm::vec2 aim{1, 0};

    ClipId four_ways(SheetId art, const std::string& name) {
        const auto clip = [&](const char* side) { return scene.clip(art, name + side); };
        return scene.add_directions(name, {clip("_right"), clip("_down"), {}, clip("_up")});
    }

    void walk(SpriteId sprite, glm::vec2 direction, double distance) {
        scene.face(sprite, direction);
        scene.set_position(sprite, scene.position(sprite) + direction * static_cast<float>(distance));
    }

    void steer_fox(const Input& input) {
        const bool moving = input.arrows != glm::vec2(0);
        scene.play(fox, moving ? fox_walk : fox_idle);
        if (moving) {
            aim = glm::normalize(input.arrows);
            walk(fox, aim, 80 * input.elapsed.count());
        }
    }

    void plant_forest() {
        scene.configure_layer(0, {.order = Order::y});
        const SheetId scenery = scene.add_sheet(load("art/scenery.json"));
        const std::array kinds{"oak", "bush", "pine", "rock", "oak"};
        for (int i = 0; i < 400; ++i) {
            const ClipId clip = scene.clip(scenery, kinds[i % kinds.size()]);
            const glm::vec2 position = spiral(i, 60 + 30 * std::sqrt(i));
            scene.spawn({.clip = clip, .position = position, .play = {.offset = scene.random_phase(clip, i)}});
        }
    }

    /// Scatters points evenly around the origin, as the seeds of a sunflower are.
    static glm::vec2 spiral(int number, double radius) {
        return glm::round(glm::dvec2(std::cos(number * 2.4), std::sin(number * 2.4)) * radius);
    }

    SheetId slime_art = scene.add_sheet(load("art/slime.json"));
    SheetId effects = scene.add_sheet(load("art/effects.json"));
    std::vector<SpriteId> slimes;
    std::vector<SpriteId> fireballs;

    void release_slimes() {
        const ClipId hop = four_ways(slime_art, "walk");
        for (const glm::vec2 position : {glm::vec2{130, 0}, {0, 150}, {-170, 0}, {0, -190}, {210, 0}}) {
            slimes.push_back(scene.spawn({.clip = hop, .position = position}));
        }
    }

    void chase_fox(const Input& input) {
        for (const SpriteId slime : slimes) {
            const glm::vec2 way = scene.position(fox) - scene.position(slime);
            if (glm::length(way) > 1) {
                walk(slime, glm::normalize(way), 20 * input.elapsed.count());
            }
        }
    }

    void shoot() {
        const SpriteId ball = scene.spawn({.clip = scene.clip(effects, "fireball"),
                                           .position = scene.position(fox),
                                           .rotation = std::atan2(aim.y, aim.x),
                                           .height = 8});
        scene.tween(ball, {.position = aim * 140.0F, .duration = 700ms, .relative = true, .despawn_at_end = true});
        fireballs.push_back(ball);
    }

    bool touches(SpriteId a, std::string_view box_of_a, SpriteId b, std::string_view box_of_b) const {
        const std::optional<Box> first = scene.box(a, box_of_a);
        const std::optional<Box> second = scene.box(b, box_of_b);
        return first && second && first->overlaps(*second);
    }

    void burn_slimes() {
        std::erase_if(fireballs, [&](SpriteId ball) { return !scene.contains(ball); });
        for (const SpriteId ball : fireballs) {
            const auto hit = std::ranges::find_if(slimes, [&](SpriteId s) { return touches(ball, "hit", s, "body"); });
            if (hit != slimes.end()) {
                scene.play(*hit, "die");
                scene.despawn(ball);
                slimes.erase(hit);
            }
        }
    }

    std::vector<SpriteId> gems;
    int score = 0;

    void handle_events() {
        for (const Event& event : scene.events()) {
            if (event.kind == EventKind::finished && event.clip == scene.clip(slime_art, "die")) {
                drop_gem(scene.position(event.sprite));
                scene.despawn(event.sprite);
            }
        }
    }

    void drop_gem(Vec2 position) {
        const SpriteId gem = scene.spawn({.clip = scene.clip(effects, "gem"), .position = position, .height = 24});
        scene.tween(gem, {.height = 4, .duration = 600ms, .ease = Ease::out_bounce});
        gems.push_back(gem);
    }

    void collect_gems() {
        score += static_cast<int>(std::erase_if(gems, [&](SpriteId gem) {
            if (glm::length(glm::vec2(scene.position(gem) - scene.position(fox))) > 12) {
                return false;
            }
            scene.tween(gem, {.opacity = 0, .height = 40, .duration = 400ms, .despawn_at_end = true});
            scene.set_flash(fox, white);
            scene.tween(fox, {.flash = transparent, .duration = 250ms});
            return true;
        }));
    }

    Game() {
        plant_forest();
        release_slimes();
    }

    void update(const Input& input) {
        steer_fox(input);
        if (input.fire) {
            shoot();
        }
        chase_fox(input);
        burn_slimes();
        collect_gems();
        scene.update(input.elapsed);
        handle_events();
    }
};

int main() try {
    Renderer renderer(open_window());
    Game game;
    while (const std::optional<Input> input = next_input()) {
        game.update(*input);
        const Camera camera{
            .viewport = input->window_size, .center = game.scene.position(game.fox), .zoom = 3, .whole_pixels = true};
        renderer.draw(game.scene.sprites(), camera);
    }
} catch (const std::exception& error) {
    report(error.what());
    return 1;
}
