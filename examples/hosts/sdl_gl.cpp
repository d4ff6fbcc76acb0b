// flipsheet in a GL context that SDL 3 makes. docs/hosts.md explains the traps.

#include <flipsheet/flipsheet.hpp>

#include <SDL3/SDL.h>
#include <SDL3/SDL_main.h>
#include <SDL3/SDL_opengl.h>

#include <chrono>
#include <cstdio>
#include <stdexcept>

namespace {

/// Stands for your own GL drawing. GL counts `y` from the bottom.
void fill(int x, int y, int width, int height, flipsheet::Color color) {
    glEnable(GL_SCISSOR_TEST);
    glScissor(x, y, width, height);
    glClearColor(color.r / 255.0F, color.g / 255.0F, color.b / 255.0F, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    glDisable(GL_SCISSOR_TEST); // flipsheet draws within your scissor rectangle.
}

bool wants_to_quit() {
    for (SDL_Event event; SDL_PollEvent(&event);) {
        if (event.type == SDL_EVENT_QUIT) {
            return true;
        }
    }
    return false;
}

/// The renderer lives only within this function, so it is destroyed before the context is.
void run(SDL_Window* window) {
    flipsheet::Renderer renderer(SDL_GL_GetProcAddress);
    flipsheet::Scene scene;
    const flipsheet::SheetId fox = scene.add_sheet(flipsheet::load(FOX_SHEET));
    scene.spawn({.clip = scene.clip(fox, "walk_right"), .scale = {4, 4}});

    Uint64 before = SDL_GetTicksNS();
    while (!wants_to_quit()) {
        const Uint64 now = SDL_GetTicksNS();
        scene.update(std::chrono::nanoseconds(static_cast<Sint64>(now - before)));
        before = now;

        int width = 0;
        int height = 0;
        SDL_GetWindowSizeInPixels(window, &width, &height);
        glViewport(0, 0, width, height);
        fill(0, 0, width, height, {40, 44, 60});
        fill(0, 0, width, height / 2, {60, 140, 70});
        renderer.draw(scene.sprites(), flipsheet::Camera{.viewport = {width, height}});
        fill(width / 2 - 60, height / 2 + 32, 120, 8, {220, 50, 50});
        SDL_GL_SwapWindow(window);
    }
}

void check(bool succeeded) {
    if (!succeeded) {
        throw std::runtime_error(SDL_GetError());
    }
}

} // namespace

int main(int /*argc*/, char** /*argv*/) try {
    check(SDL_Init(SDL_INIT_VIDEO));
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_Window* window = SDL_CreateWindow("flipsheet in SDL", 480, 320,
                                          SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_HIGH_PIXEL_DENSITY);
    check(window != nullptr);
    SDL_GLContext context = SDL_GL_CreateContext(window);
    check(context != nullptr);
    SDL_GL_SetSwapInterval(1);

    run(window);

    SDL_GL_DestroyContext(context);
    SDL_DestroyWindow(window);
    SDL_Quit();
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
