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
        const Camera camera{.viewport = input->window_size, .zoom = 3};
        renderer.draw(game.scene.sprites(), camera);
    }
} catch (const std::exception& error) {
    report(error.what());
    return 1;
}
