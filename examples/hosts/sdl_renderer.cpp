// flipsheet among the drawing of SDL 3's renderer. docs/hosts.md explains the traps.

#include <flipsheet/flipsheet.hpp>

#include <SDL3/SDL.h>
#include <SDL3/SDL_main.h>

#include <chrono>
#include <cstdio>
#include <stdexcept>

namespace {

void check(bool succeeded) {
    if (!succeeded) {
        throw std::runtime_error(SDL_GetError());
    }
}

void fill(SDL_Renderer* sdl, const SDL_FRect& rect, flipsheet::Color color) {
    SDL_SetRenderDrawColor(sdl, color.r, color.g, color.b, color.a);
    SDL_RenderFillRect(sdl, &rect);
}

/// Draws into SDL's current target, which is the window or a texture: first SDL, then flipsheet, then SDL again.
void draw(SDL_Renderer* sdl, flipsheet::Renderer& renderer, const flipsheet::Scene& scene, int view) {
    flipsheet::Size size;
    SDL_GetCurrentRenderOutputSize(sdl, &size.width, &size.height);
    const flipsheet::Vec2 whole{size.width, size.height};
    fill(sdl, {0, 0, whole.x, whole.y}, {40, 44, 60});
    fill(sdl, {0, whole.y / 2, whole.x, whole.y / 2}, {60, 140, 70});

    SDL_FlushRenderer(sdl); // SDL has only queued its drawing so far.
    renderer.describe_framebuffer({.flip_y = SDL_GetRenderTarget(sdl) != nullptr});
    renderer.draw(scene.sprites(), flipsheet::Camera{.viewport = size}, {.view = view});

    fill(sdl, {whole.x / 2 - 60, whole.y / 2 - 40, 120, 8}, {220, 50, 50});
}

bool wants_to_quit() {
    for (SDL_Event event; SDL_PollEvent(&event);) {
        if (event.type == SDL_EVENT_QUIT) {
            return true;
        }
    }
    return false;
}

/// flipsheet's renderer lives only within this function, so it is destroyed before SDL's, which owns the context.
void run(SDL_Renderer* sdl) {
    flipsheet::Renderer renderer(SDL_GL_GetProcAddress);
    flipsheet::Scene scene;
    const flipsheet::SheetId fox = scene.add_sheet(flipsheet::load(FOX_SHEET));
    scene.spawn({.clip = scene.clip(fox, "walk_right"), .scale = {4, 4}});

    SDL_Texture* inset = SDL_CreateTexture(sdl, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_TARGET, 128, 240);
    check(inset != nullptr);
    const SDL_FRect inset_place{0, 0, 128, 240};

    Uint64 before = SDL_GetTicksNS();
    while (!wants_to_quit()) {
        const Uint64 now = SDL_GetTicksNS();
        scene.update(std::chrono::nanoseconds(static_cast<Sint64>(now - before)));
        before = now;

        SDL_SetRenderTarget(sdl, inset);
        draw(sdl, renderer, scene, 1);
        SDL_SetRenderTarget(sdl, nullptr);
        draw(sdl, renderer, scene, 0);
        SDL_RenderTexture(sdl, inset, nullptr, &inset_place);
        SDL_RenderPresent(sdl);
    }
    SDL_DestroyTexture(inset);
}

} // namespace

int main(int /*argc*/, char** /*argv*/) try {
    check(SDL_Init(SDL_INIT_VIDEO));
    SDL_Window* window = SDL_CreateWindow("flipsheet in SDL_Renderer", 480, 320,
                                          SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_HIDDEN);
    check(window != nullptr);
    SDL_Renderer* sdl = SDL_CreateRenderer(window, "opengl"); // Left to itself, SDL may choose Direct3D or Vulkan.
    check(sdl != nullptr);
    SDL_SetRenderVSync(sdl, 1);
    SDL_ShowWindow(window); // Only now, because making a renderer may replace the window, which would flash.

    run(sdl);

    SDL_DestroyRenderer(sdl);
    SDL_DestroyWindow(window);
    SDL_Quit();
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
