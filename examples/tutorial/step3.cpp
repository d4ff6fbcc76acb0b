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

    Game() { plant_forest(); }

    void update(const Input& input) {
        steer_fox(input);
        scene.update(input.elapsed);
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
