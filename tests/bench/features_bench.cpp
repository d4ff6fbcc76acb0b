// Whole frames of tweens and of text, and the plain sprites that they and Python are held against: "features/JOB/SIZE".

#include "bench/offscreen.hpp"

#include <glad/gl.h>

#include <algorithm>

namespace flipsheet::bench {
namespace {

using std::chrono::milliseconds;

struct Crowd {
    Offscreen offscreen;
    Renderer renderer{host::Context::loader()};
    Scene scene;
    ClipId walk = scene.clip(scene.add_sheet(walker(16, 0, false)), "walk");
    Game game;
    std::vector<SpriteId> ids;

    explicit Crowd(std::size_t count) : game({.sprites = count}) {}

    void spawn_walkers() {
        for (const Vec2 position : game.positions) {
            ids.push_back(scene.spawn(
                {.clip = walk, .position = position, .play = {.offset = scene.random_phase(walk, ids.size())}}));
        }
    }
    /// Times whole frames, each of which begins with `play`. If `game_moves`, the game takes a step between them.
    void run(benchmark::State& state, const std::function<void()>& play, bool game_moves = true) {
        const auto step = [&] {
            if (game_moves) {
                game.step();
            }
        };
        const auto frame = [&] {
            play();
            scene.update(std::chrono::microseconds(step_micros));
            state.counters["drawn"] = static_cast<double>(renderer.draw(scene.sprites(), screen_matrix()).sprites);
            glFinish();
        };
        for (int i = 0; i < 200; ++i) {
            step();
            frame();
        }
        measure(state, step, frame);
    }
};

void add_crowd(const std::string& name, std::size_t count, const std::function<void(benchmark::State&, Crowd&)>& job) {
    add_benchmark("features/" + name + "/" + std::to_string(count), 200, [=](benchmark::State& state) {
        Crowd crowd(count);
        job(state, crowd);
    });
}

void move_plain(benchmark::State& state, Crowd& crowd) {
    crowd.spawn_walkers();
    crowd.run(state, [&] { crowd.scene.set_positions(crowd.ids, crowd.game.positions); });
}

/// Each sprite goes to and fro, and grows and shrinks, with times of its own.
void tween_all(benchmark::State& state, Crowd& crowd, bool mixed_easings) {
    crowd.spawn_walkers();
    test::Dice dice(3);
    const auto easing = [&](Ease usual) { return mixed_easings ? static_cast<Ease>(dice.below(31)) : usual; };
    for (const SpriteId id : crowd.ids) {
        const Vec2 target{dice.below(screen.width), dice.below(screen.height)};
        crowd.scene.tween(id, {.position = target,
                               .duration = milliseconds(dice.between(500, 5000)),
                               .ease = easing(Ease::in_out_sine),
                               .repeat = 0,
                               .yoyo = true});
        crowd.scene.tween(id, {.scale = Vec2{1.5F, 1.5F},
                               .duration = milliseconds(dice.between(200, 600)),
                               .ease = easing(Ease::out_back),
                               .repeat = 0,
                               .yoyo = true});
    }
    crowd.run(state, [] {});
}

/// The game moves what `spawn(i)` makes. With `churn`, each lasts 100 frames and is then replaced.
template <class Spawn> void move_all(benchmark::State& state, Crowd& crowd, bool churn, Spawn spawn) {
    while (crowd.ids.size() < crowd.game.positions.size()) {
        crowd.ids.push_back(spawn(crowd.ids.size()));
    }
    std::size_t oldest = 0;
    crowd.run(state, [&] {
        for (std::size_t i = 0; churn && i < crowd.ids.size() / 100; ++i, oldest = (oldest + 1) % crowd.ids.size()) {
            crowd.scene.despawn(crowd.ids[oldest]);
            crowd.ids[oldest] = spawn(oldest);
        }
        crowd.scene.set_positions(crowd.ids, crowd.game.positions);
    });
}

void replace_plain(benchmark::State& state, Crowd& crowd) {
    move_all(state, crowd, true, [&](std::size_t i) {
        return crowd.scene.spawn({.clip = crowd.walk, .position = crowd.game.positions[i]});
    });
}

/// Each has three digits.
void float_numbers(benchmark::State& state, Crowd& crowd, bool churn) {
    Typesetter type(crowd.scene, grid_font(grid(art(8, 0, 2), {.cell = {8, 8}}), "0123456789?"));
    test::Dice dice(4);
    move_all(state, crowd, churn, [&](std::size_t i) {
        return type.spawn(std::to_string(dice.between(100, 999)), {.position = crowd.game.positions[i]},
                          {.pivot = {0.5F, 1}});
    });
}

/// What examples/python/crowd.py does in a frame. As there, working out the positions is timed too.
void walk_foxes(benchmark::State& state, Crowd& crowd) {
    crowd.walk = crowd.scene.clip(crowd.scene.add_sheet(load(FLIPSHEET_ART "/fox.json")), "walk_right");
    crowd.spawn_walkers();
    test::Dice dice(5);
    std::vector<Vec2> positions = crowd.game.positions;
    std::vector<float> steps(positions.size());
    std::ranges::generate(steps, [&] { return static_cast<float>(dice.between(20, 100)) / 100; });
    constexpr auto width = static_cast<float>(screen.width);
    const auto play = [&] {
        for (std::size_t i = 0; i < positions.size(); ++i) {
            const float x = positions[i].x + steps[i];
            positions[i].x = x > width ? x - width : x;
        }
        crowd.scene.set_positions(crowd.ids, positions);
    };
    crowd.run(state, play, false);
}

} // namespace
} // namespace flipsheet::bench

int main(int argc, char** argv) {
    using namespace flipsheet::bench;
    add_crowd("plain", 100'000, move_plain);
    add_crowd("tweens", 100'000, [](auto& state, Crowd& crowd) { tween_all(state, crowd, false); });
    add_crowd("mixed_tweens", 100'000, [](auto& state, Crowd& crowd) { tween_all(state, crowd, true); });
    add_crowd("plain", 60'000, move_plain);
    add_crowd("plain_churn", 60'000, replace_plain);
    add_crowd("numbers", 10'000, [](auto& state, Crowd& crowd) { float_numbers(state, crowd, false); });
    add_crowd("numbers_churn", 10'000, [](auto& state, Crowd& crowd) { float_numbers(state, crowd, true); });
    add_crowd("foxes", 100'000, walk_foxes);
    return run_benchmarks(argc, argv);
}
