// A slice of an action role-playing game. It plays itself until a key is pressed.
// world.hpp lists its parts. Save any file of examples/art/rpg while it runs, and the game shows the change.

#include "rpg/players.hpp"
#include "rpg/rules.hpp"
#include "rpg/screen.hpp"

#include <cstdio>
#include <optional>

namespace {

using namespace std::chrono_literals;

void reload_art(rpg::World& world) {
    for (const flipsheet::Reload& reload : world.assets.reload()) {
        const std::string done = "reloaded " + reload.file.filename().string() + " " + reload.unmatched.text();
        std::puts(reload.error ? reload.error->what() : done.c_str());
    }
}

void report(const rpg::World& world, int draw_calls) {
    const rpg::State& state = world.state;
    const flipsheet::Vec2 hero = world.scene.position(state.hero.sprite);
    const flipsheet::Vec2 enemy = world.scene.position(state.enemies[0].sprite);
    std::printf("hero %.2f %.2f, first enemy %.2f %.2f, health %d, kills %d, coins %d, finishers %d, draw calls %d\n",
                hero.x, hero.y, enemy.x, enemy.y, state.hero.health, state.kills, state.coins, state.finishers,
                draw_calls);
}

bool is_idle(const rpg::Input& input) {
    return input.move == flipsheet::Vec2{} && !(input.attack || input.shoot || input.pause || input.save ||
                                                input.load || input.skip_hours || input.switch_language);
}

} // namespace

int main(int argc, char** argv) try {
    shell::Window window("rpg", argc, argv, "[SCRIPT] [SAVE_FILE]");
    const std::span<const std::string> operands = window.operands();
    std::optional<rpg::Script> script = operands.empty() ? std::nullopt : std::optional(rpg::Script(operands[0]));
    const std::filesystem::path save_file = operands.size() > 1 ? operands[1] : "rpg.save";

    rpg::Screen screen(window.loader());
    rpg::World world;
    rpg::start(world);

    bool has_player = false;
    int frame = 0;
    int draw_calls = 0;
    window.run([&](shell::Seconds elapsed) {
        if (++frame % 30 == 0) {
            reload_art(world);
        }
        const rpg::Input input =
            script ? script->next() : rpg::keyboard_and_mouse(window, rpg::camera_of(world, window.size()));
        has_player |= script || !is_idle(input);
        rpg::step(world, has_player ? input : rpg::autopilot(world, frame), std::min<shell::Seconds>(elapsed, 50ms),
                  save_file);
        draw_calls = screen.draw(world, window.size());
        if (script && script->wants_report()) {
            report(world, draw_calls);
        }
    });
    report(world, draw_calls);
    return 0;
} catch (const std::exception& error) {
    return shell::fail(error);
}
