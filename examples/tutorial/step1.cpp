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

    void update(const Input& input) { scene.update(input.elapsed); }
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
