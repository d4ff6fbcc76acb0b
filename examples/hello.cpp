// One animated sprite.

#include "shell/shell.hpp"

#include <flipsheet/flipsheet.hpp>

int main(int argc, char** argv) try {
    shell::Window window("hello", argc, argv);     // your own window, with its GL context
    flipsheet::Renderer renderer(window.loader()); // glfwGetProcAddress, SDL_GL_GetProcAddress, ...

    flipsheet::Scene scene({.on_misuse = shell::report});
    const flipsheet::SheetId fox = scene.add_sheet(flipsheet::load(shell::art("fox.json")));
    scene.spawn({.clip = scene.clip(fox, "walk_right"), .position = {0, 96}, .scale = {8, 8}});

    window.run([&](shell::Seconds elapsed) {
        scene.update(elapsed);

        const flipsheet::Camera camera{.viewport = window.size()};
        window.clear(shell::meadow_green);
        renderer.draw(scene.sprites(), camera.matrix());
    });
    return 0;
} catch (const std::exception& error) {
    return shell::fail(error);
}
