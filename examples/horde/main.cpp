// A survival game against 50,000 monsters. It plays itself until a key is pressed.
// cast.cpp sets up the content, swarm.cpp moves the monsters, and game.cpp has the rules.

#include "horde/game.hpp"
#include "shell/captions.hpp"

#include <glm/common.hpp>

#include <algorithm>
#include <cmath>
#include <cstdio>

namespace {

using namespace std::chrono_literals;

constexpr auto patience = 8s; // With no input for this long, the autopilot takes over.
constexpr shell::Seconds longest_step = 40ms;

horde::Controls read_controls(const shell::Window& window) {
    const auto axis = [&](char less, char more) { return (window.held(more) ? 1 : 0) - (window.held(less) ? 1 : 0); };
    return {.move = {axis('A', 'D'), axis('W', 'S')}, .blast = window.held(' ')};
}

/// Behind the captions, with the hearts and the way to the next level.
void draw_bars(flipsheet::Renderer& renderer, const shell::Window& window, const flipsheet::Sheet& art,
               const horde::Score& score) {
    const flipsheet::Camera camera = window.camera(360);
    const auto [width, height] = window.size();
    const int bar = 20 * static_cast<int>(camera.zoom);
    window.clear({58, 46, 82}, {0, 0, width, bar});
    window.clear({58, 46, 82}, {0, height - bar, width, bar});
    window.clear({182, 236, 255}, {0, bar - bar / 10, width * score.gems / score.gems_needed(), bar / 10});

    std::vector<flipsheet::Instance> row;
    row.reserve(horde::Score::most_hearts);
    for (int heart = 0; heart < horde::Score::most_hearts; ++heart) {
        row.push_back({.frame = flipsheet::frame_at(art.clip(heart < score.hearts ? "heart" : "lost_heart"), 0s),
                       .transform = {.position = camera.to_world({0, 0}) + flipsheet::Vec2{10 + 10 * heart, 10}}});
    }
    renderer.draw(art.atlas(), row, camera.matrix());
}

} // namespace

int main(int argc, char** argv) try {
    shell::Window window("horde", argc, argv);
    flipsheet::Renderer renderer(window.loader(), {.on_misuse = shell::report});
    shell::Captions captions;
    flipsheet::Scene scene({.on_misuse = shell::report});
    flipsheet::Assets assets(scene);
    horde::Game game(assets);

    shell::Seconds idle = patience;
    shell::Seconds since_reload{};
    glm::vec2 focus{0, 0};
    float altitude = 0; // From 0, close by, to 1, where the world is as wide as the window.
    flipsheet::DrawStats stats;

    window.run([&](shell::Seconds elapsed) {
        // Save a sheet in examples/art while the game runs, and it changes.
        if ((since_reload += elapsed) > 500ms) {
            since_reload = {};
            for (const flipsheet::Reload& reload : assets.reload()) {
                const std::string done = "reloaded " + scene.sheet(reload.sheet).name + " " + reload.unmatched.text();
                std::puts(reload.error ? reload.error->what() : done.c_str());
            }
        }

        const horde::Controls controls = read_controls(window);
        idle = controls.move != glm::vec2(0) || controls.blast ? 0s : idle + elapsed;
        game.step(idle < patience ? controls : game.autopilot(), std::min(elapsed, longest_step));

        // Left alone, it shows off the size of the horde now and then.
        const auto seconds = static_cast<float>(elapsed.count());
        const bool overview = window.held('Z') || std::fmod(idle.count(), 30) > 27;
        altitude = std::clamp(altitude + (overview ? seconds : -seconds) / 1.5F, 0.F, 1.F);
        focus = glm::mix(game.hero(), focus, std::exp(-5 * seconds));
        flipsheet::Camera camera = window.camera(360, focus);
        if (altitude > 0) {
            const float whole_world = static_cast<float>(window.size().width) / (2 * horde::world_reach);
            camera.zoom *= std::pow(whole_world / camera.zoom, glm::smoothstep(0.F, 1.F, altitude));
            camera.center = focus * (1 - std::pow(altitude, 4.F));
            camera.whole_pixels = false;
        }

        window.clear(shell::meadow_green);
        stats = renderer.draw(scene.sprites(), camera.matrix(), {.snap = altitude == 0});

        const horde::Score& score = game.score();
        draw_bars(renderer, window, scene.sheet(game.cast().effects), score);
        captions.add({0.5, 0}, "level " + std::to_string(score.level) + (idle < patience ? "" : ", autopilot"));
        captions.add({1, 0}, shell::grouped(score.kills) + " down, best " + shell::grouped(game.best_kills()));
        captions.add({0, 1}, std::string("wasd walk  z overview  space ") + (game.blast_ready() ? "blast!" : "..."));
        captions.add({1, 1}, shell::grouped(horde::Swarm::size) + " monsters, " + std::to_string(stats.draw_calls) +
                                 " draw calls");
        captions.draw(renderer, window);
    });
    std::printf("%zu monsters, level %d, %d down at best, hero at (%.0f, %.0f), %zu sprites in view, %d draw calls\n",
                game.monsters(), game.score().level, game.best_kills(), game.hero().x, game.hero().y, stats.sprites,
                stats.draw_calls);
    return 0;
} catch (const std::exception& error) {
    return shell::fail(error);
}
