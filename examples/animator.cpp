// One sprite with four animations, cut from two images. The keys 1 to 4 switch between them.

#include "shell/captions.hpp"

#include <flipsheet/flipsheet.hpp>

using namespace std::chrono_literals;

int main(int argc, char** argv) try {
    shell::Window window("animator", argc, argv);
    flipsheet::Renderer renderer(window.loader(), {.on_misuse = shell::report});
    shell::Captions captions;

    flipsheet::Scene scene({.on_misuse = shell::report});
    flipsheet::Assets assets(scene);
    flipsheet::Animator fox(assets);

    const flipsheet::Size cell{32, 48};
    fox.create({.name = "walk", .image = shell::art("fox_walk.png"), .duration = 1s});
    fox.add_strip("walk", {.start = {0, 0}, .cell = cell, .count = 8});

    fox.create({.name = "run", .image = shell::art("fox_walk.png"), .duration = 500ms});
    fox.add_strip("run", {.start = {0, 0}, .cell = cell, .count = 8});

    fox.create({.name = "wave", .image = shell::art("fox_tricks.png"), .duration = 1500ms});
    fox.add_strip("wave", {.start = {0, 0}, .cell = cell, .count = 3});
    fox.add_strip("wave", {.start = {0, 48}, .cell = cell, .count = 2});

    fox.create({.name = "somersault", .image = shell::art("fox_tricks.png"), .duration = 800ms, .loop = false});
    fox.add_strip("somersault", {.start = {0, 96}, .cell = cell, .count = 8});

    window.run([&](shell::Seconds elapsed) {
        for (const auto& [key, name] : {std::pair{'1', "walk"}, {'2', "run"}, {'3', "wave"}, {'4', "somersault"}}) {
            if (window.pressed(key)) {
                fox.switch_to(name);
            }
        }
        scene.update(elapsed);

        window.clear(shell::meadow_green);
        renderer.draw(scene.sprites(), window.camera(80).matrix());
        captions.add({0.5, 0}, std::string(fox.current()));
        captions.add({0.5, 1}, "1 walk   2 run   3 wave   4 somersault");
        captions.draw(renderer, window);
    });
    return 0;
} catch (const std::exception& error) {
    return shell::fail(error);
}
