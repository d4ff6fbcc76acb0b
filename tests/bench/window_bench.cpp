// What examples/python/crowd.py does, in C++ and in a window like its own: "features/JOB/SIZE".

#include "bench/contest.hpp"

#include <SDL.h>
#include <SDL_opengl.h>

#include <algorithm>
#include <stdexcept>

namespace flipsheet::bench {
namespace {

constexpr std::size_t foxes = 100'000;

class GlWindow {
public:
    GlWindow() {
        SDL_Init(SDL_INIT_VIDEO);
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
        window_ = SDL_CreateWindow("foxes", 0, 0, screen.width, screen.height, SDL_WINDOW_OPENGL);
        if (window_ == nullptr || SDL_GL_CreateContext(window_) == nullptr) {
            throw std::runtime_error(SDL_GetError());
        }
    }
    GlWindow(const GlWindow&) = delete;
    GlWindow& operator=(const GlWindow&) = delete;
    ~GlWindow() { SDL_Quit(); }

    void begin_next_frame() const {
        SDL_GL_SwapWindow(window_);
        SDL_PumpEvents();
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    }

private:
    SDL_Window* window_ = nullptr;
};

void walk_foxes(benchmark::State& state, bool times_moving) {
    Scene scene;
    const ClipId walk = scene.clip(scene.add_sheet(load(FLIPSHEET_ART "/fox.json")), "walk_right");
    Crowd crowd(scene);
    while (crowd.size() < foxes) {
        crowd.push({.clip = walk, .play = {.offset = scene.random_phase(walk, crowd.size())}});
    }
    test::Dice dice(5);
    std::vector<Vec2> positions = Game({.sprites = foxes}).positions;
    std::vector<float> steps(foxes);
    std::ranges::generate(steps, [&] { return static_cast<float>(dice.between(20, 100)) / 100; });
    const auto move = [&] {
        constexpr auto width = static_cast<float>(screen.width);
        for (std::size_t i = 0; i < foxes; ++i) {
            const float x = positions[i].x + steps[i];
            positions[i].x = x > width ? x - width : x;
        }
    };

    const GlWindow window;
    Renderer renderer(SDL_GL_GetProcAddress);
    const Camera camera{.viewport = screen, .center = {screen.width / 2, screen.height / 2}};
    const auto untimed = [&] {
        window.begin_next_frame();
        if (!times_moving) {
            move();
        }
    };
    measure(state, untimed, [&] {
        if (times_moving) {
            move();
        }
        crowd.set({.positions = positions});
        scene.update(std::chrono::microseconds(step_micros));
        renderer.draw(scene.sprites(), camera);
    });
}

} // namespace
} // namespace flipsheet::bench

int main(int argc, char** argv) {
    using namespace flipsheet::bench;
    add_benchmark("features/foxes/100000", 200, [](benchmark::State& state) { walk_foxes(state, true); });
    add_benchmark("features/fox_calls/100000", 200, [](benchmark::State& state) { walk_foxes(state, false); });
    return run_benchmarks(argc, argv);
}
