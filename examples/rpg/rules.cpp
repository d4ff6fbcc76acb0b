// One frame of the game, with pausing, saving and loading.

#include "rpg/rules.hpp"

#include <cmath>
#include <cstring>
#include <fstream>
#include <iterator>

namespace rpg {
namespace {

constexpr float hours_per_second = 0.15F;

/// A game that ships would give its own state a format that outlives its builds, as the snapshot has.
void save_game(World& world, const std::filesystem::path& file) {
    static_assert(std::is_trivially_copyable_v<State>);
    const std::vector<std::byte> snapshot = world.scene.snapshot();
    std::ofstream out(file, std::ios::binary);
    out.write(reinterpret_cast<const char*>(&world.state), sizeof world.state);
    out.write(reinterpret_cast<const char*>(snapshot.data()), static_cast<std::streamsize>(snapshot.size()));
    show_notice(world, out.flush() ? "SAVED" : "COULD NOT SAVE");
}

void load_game(World& world, const std::filesystem::path& file) try {
    std::ifstream in(file, std::ios::binary);
    const std::vector<char> bytes(std::istreambuf_iterator<char>(in), {});
    // Unlike `restore`, this allows for art that has changed since. Either throws before it has changed anything.
    world.scene.restore_lenient(std::as_bytes(std::span(bytes)).subspan(std::min(bytes.size(), sizeof(State))));
    std::memcpy(static_cast<void*>(&world.state), bytes.data(), sizeof(State));
    show_notice(world, "LOADED");
} catch (const Error&) {
    show_notice(world, "NO SAVED GAME");
}

void handle_events(World& world) {
    for (const Event& event : world.scene.events()) {
        if (event.sprite == world.state.hero.sprite) {
            on_hero_event(world, event);
        } else if (event.marker == "dissolved") {
            spawn_enemy(world, static_cast<std::size_t>(event.user - 1));
        } else {
            on_coin_event(world, event);
        }
    }
}

} // namespace

void start(World& world) {
    Scene& scene = world.scene;
    spawn_hero(world);
    scene.spawn(
        {.clip = scene.clip(world.elder, "idle"), .position = world.place("elder").position, .layer = actor_layer});
    scene.spawn(
        {.clip = scene.clip(world.light, "flicker"), .position = world.place("fire").position, .layer = light_layer});
    for (std::size_t number = 0; number < world.state.enemies.size(); ++number) {
        spawn_enemy(world, number);
    }
    spawn_hud(world);
}

void step(World& world, const Input& input, shell::Seconds elapsed, const std::filesystem::path& save_file) {
    Scene& scene = world.scene;
    State& state = world.state;
    if (input.save) {
        save_game(world, save_file);
    } else if (input.load) {
        load_game(world, save_file);
    }
    if (input.switch_language) {
        switch_language(world);
    }
    const bool paused = scene.group_clock(world_time).paused != input.pause;
    if (input.pause) {
        scene.set_group_paused(world_time, paused);
        show_notice(world, paused ? "PAUSED" : "", true);
    }
    const auto seconds = static_cast<float>(paused ? 0 : elapsed.count());
    if (!paused) {
        state.hour = std::fmod(state.hour + seconds * hours_per_second + (input.skip_hours ? 6.0F : 0.0F), 24.0F);
        steer_hero(world, input, seconds);
        steer_enemies(world, seconds);
        select_enemy(world, world.from_picture(input.cursor));
        update_hud(world);
    }
    scene.update(elapsed);
    handle_events(world);
    state.camera += (scene.position(state.hero.sprite) - state.camera) * (1 - std::exp(-6 * seconds));
}

} // namespace rpg
