// A battle of 20,000 soldiers that plays itself. army.hpp has its rules, and battle.hpp shows them.
// Save any file of examples/art/battle while it runs, and the game shows the change.

#include "battle/minimap.hpp"
#include "shell/captions.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>

using namespace flipsheet;

namespace {

using Stopwatch = std::chrono::steady_clock;

/// The box that the player drags with the mouse. Until then, the game drags one by itself now and then.
class Selection {
public:
    explicit Selection(battle::Battle& battle)
        : battle_(battle),
          box_(battle.scene.spawn({.sheet = battle.solid, .tint = {255, 223, 94}, .layer = battle::layer::marks})) {}

    void follow(const shell::Window& window, const Camera& camera) {
        has_player_ |= window.button_held();
        const std::optional<Bounds> area = has_player_ ? dragged(window, camera) : demonstrated();
        battle_.scene.set_visible(box_, area.has_value());
        if (area) {
            const auto [a, b] = *area;
            battle_.scene.set_mesh(box_, line_mesh(std::array{a, Vec2{b.x, a.y}, b, Vec2{a.x, b.y}}, 1, true));
            battle_.select(*area);
        }
    }

private:
    std::optional<Bounds> dragged(const shell::Window& window, const Camera& camera) {
        const Vec2 cursor = camera.to_world(window.cursor());
        start_ = window.button_held() ? std::optional(start_.value_or(cursor)) : std::nullopt;
        return start_ ? std::optional(Bounds{*start_, cursor}) : std::nullopt;
    }
    [[nodiscard]] std::optional<Bounds> demonstrated() const {
        const auto seconds = static_cast<float>(std::fmod(battle_.seconds(), 6));
        const Vec2 start = battle_.giant() + Vec2{-230, -30};
        return seconds < 1.5F ? std::optional(Bounds{start, start + Vec2{110, 60} * std::min(seconds, 1.0F)})
                              : std::nullopt;
    }

    battle::Battle& battle_;
    SpriteId box_;
    std::optional<Vec2> start_;
    bool has_player_ = false;
};

/// The keys pan it, and zoom it out and in.
void steer(Camera& camera, const shell::Window& window, float seconds) {
    const Vec2 way{window.held('D') - window.held('A'), window.held('S') - window.held('W')};
    camera.viewport = window.size();
    camera.center += way * (600 * seconds / camera.zoom);
    camera.zoom = std::clamp(camera.zoom * (window.pressed('E') ? 2.0F : 1.0F) / (window.pressed('Q') ? 2.0F : 1.0F),
                             0.25F, 8.0F);
}

} // namespace

int main(int argc, char** argv) try {
    shell::Window window("battle", argc, argv, "[SECONDS_TO_SKIP] [ZOOM]");
    const std::span<const std::string> operands = window.operands();
    Renderer renderer(window.loader(), {.on_misuse = shell::report});
    shell::Captions captions;

    battle::Battle battle;
    battle::Minimap minimap(battle);
    Selection selection(battle);
    renderer.prepare(battle.scene.sprites());
    Camera camera = window.camera(360, battle.giant() + Vec2{90, 10});
    camera.zoom = operands.size() > 1 ? std::stof(operands[1]) : camera.zoom;
    for (const double skipped = operands.empty() ? 0 : std::stod(operands[0]); battle.seconds() < skipped;) {
        battle.play(1.0F / 60);
        battle.show(1.0F / 60);
    }

    std::deque<double> library_ms;
    DrawStats stats;
    int frame = 0;
    window.run([&](shell::Seconds elapsed) {
        const auto seconds = static_cast<float>(std::min(elapsed.count(), 0.05));
        if (++frame % 30 == 0) {
            battle.assets.reload();
        }
        if (window.pressed('R')) {
            battle.rewind();
        }
        steer(camera, window, seconds);
        battle.play(seconds);
        window.clear({36, 26, 51});

        const Stopwatch::time_point start = Stopwatch::now();
        selection.follow(window, camera);
        minimap.show(camera);
        battle.show(seconds);
        stats = renderer.draw(battle.scene.sprites(), camera, {.lighting = &battle.lighting()});
        library_ms.push_back(std::chrono::duration<double, std::milli>(Stopwatch::now() - start).count());
        if (library_ms.size() > 600) {
            library_ms.pop_front();
        }

        captions.add({0.5, 1}, "drag select   WASD pan   Q E zoom   R rewind 5 s");
        captions.draw(renderer, window);
    });
    std::ranges::sort(library_ms);
    std::printf("%.2f s, %d fallen, %zu sprites, %zu drawn, %d draw calls, checksum %llx\n", battle.seconds(),
                battle.fallen(), battle.scene.size(), stats.sprites, stats.draw_calls,
                static_cast<unsigned long long>(battle.scene.checksum()));
    std::printf("the median frame took %.3f ms to show and draw\n", library_ms[library_ms.size() / 2]);
    return 0;
} catch (const std::exception& error) {
    return shell::fail(error);
}
