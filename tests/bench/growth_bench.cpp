// How the cost of one job grows with its size. Each is timed small and large, as "growth/JOB/SIZE".

#include "bench/offscreen.hpp"

#include <glad/gl.h>

#include <cmath>

namespace flipsheet::bench {
namespace {

using std::chrono::milliseconds;
using Job = std::function<void(benchmark::State&, int size)>;

void add_job(const std::string& name, std::initializer_list<int> sizes, std::size_t iterations, const Job& job) {
    for (const int size : sizes) {
        add_benchmark("growth/" + name + "/" + std::to_string(size), iterations,
                      [=](benchmark::State& state) { job(state, size); });
    }
}

void repeat(benchmark::State& state, const std::function<void()>& timed) {
    measure(
        state, [] {}, timed);
}

/// A scene with one sheet.
struct World {
    Scene scene;
    SheetId sheet = scene.add_sheet(walker(16, 0, false));
    ClipId walk = scene.clip(sheet, "walk");
    std::vector<SpriteId> ids;

    /// Still sprites that fill a square, row by row.
    void lay_tiles(int count) {
        const int across = static_cast<int>(std::sqrt(count));
        for (int i = 0; i < count; ++i) {
            ids.push_back(scene.spawn({.sheet = sheet, .position = {i % across * 16, i / across * 16}}));
        }
    }
    void spawn_walkers(int count) {
        for (int i = 0; i < count; ++i) {
            ids.push_back(scene.spawn({.clip = walk}));
        }
    }
};

struct Screen {
    Offscreen offscreen;
    Renderer renderer{host::Context::loader()};
    int frames = 0;

    void draw(const Scene& scene, float x = 700) {
        renderer.draw(scene.sprites(), Camera{.viewport = screen, .center = {x, 400}}.matrix());
        glFinish();
    }
    void scroll(const Scene& scene) { draw(scene, static_cast<float>(700 + ++frames % 50 * 8)); }
};

/// Times `timed` on a fresh world each time.
void add_fresh_job(const std::string& name, int size, const std::function<void(World&, int)>& prepare,
                   const std::function<void(World&, int)>& timed) {
    add_job(name, {size, 10 * size}, 5, [=](benchmark::State& state, int count) {
        std::unique_ptr<World> world;
        measure(
            state,
            [&] {
                world = std::make_unique<World>();
                prepare(*world, count);
            },
            [&] { timed(*world, count); });
    });
}

void time_fast_clip(benchmark::State& state, int markers, Speed speed, milliseconds step) {
    World world;
    ClipDesc desc{.name = "fast",
                  .frames = {0, 1, 2, 3, 4, 5, 6, 7},
                  .durations = std::vector(8, to_time(std::chrono::microseconds(step_micros)))};
    for (int i = 0; i < markers * frame_count; ++i) {
        desc.markers.push_back({std::to_string(i), i % frame_count});
    }
    const ClipId clip = world.scene.add_clip(world.sheet, desc);
    for (std::uint64_t i = 0; i < 100'000; ++i) {
        world.scene.spawn({.clip = clip, .play = {.speed = speed, .offset = world.scene.random_phase(clip, i)}});
    }
    repeat(state, [&] { world.scene.update(step); });
}

void add_update_jobs() {
    add_job("step", {16, 34}, 100, [](auto& state, int step) { time_fast_clip(state, 0, 1, milliseconds(step)); });
    add_job("markers", {1, 2}, 40,
            [](auto& state, int markers) { time_fast_clip(state, markers, 1, milliseconds(16)); });
    add_job("direction", {1, -1}, 100,
            [](auto& state, int speed) { time_fast_clip(state, 0, speed, milliseconds(16)); });
}

void add_search_jobs() {
    add_job("scroll", {15'000, 1'000'000}, 400, [](benchmark::State& state, int count) {
        Screen view;
        World world;
        world.lay_tiles(count);
        repeat(state, [&] { view.scroll(world.scene); });
    });
    add_job("pick", {15'000, 1'000'000}, 400, [](benchmark::State& state, int count) {
        World world;
        world.lay_tiles(count);
        test::Dice dice(1);
        repeat(state, [&] { benchmark::DoNotOptimize(world.scene.pick({dice.below(1900), dice.below(1900)})); });
    });
    add_job("after_wave", {0, 1'000'000}, 400, [](benchmark::State& state, int wave) {
        Screen view;
        World world;
        world.lay_tiles(100 + wave);
        view.draw(world.scene);
        world.scene.despawn_many(std::span(world.ids).subspan(100));
        repeat(state, [&] {
            world.scene.update(milliseconds(16));
            view.scroll(world.scene);
        });
    });
    add_job("respawn_sorted", {0, 1}, 100, [](benchmark::State& state, int attachments) {
        Screen view;
        World world;
        world.scene.configure_layer(0, {.order = Order::y});
        world.lay_tiles(1'000'000);
        if (attachments > 0) {
            world.scene.attach(world.ids[0], world.ids[1]);
        }
        repeat(state, [&] {
            world.scene.despawn(world.ids.back());
            world.ids.back() = world.scene.spawn({.sheet = world.sheet, .position = {700, 400}});
            view.draw(world.scene);
        });
    });
    // A crowd as dense as a game's: each circle finds about five sprites.
    add_job("hit_tests", {1000}, 100, [](benchmark::State& state, int tests) {
        Game game({});
        World world;
        world.spawn_walkers(static_cast<int>(game.positions.size()));
        std::vector<Vec2> positions(game.positions.size());
        std::vector<SpriteId> found;
        const auto move = [&] {
            game.step();
            std::ranges::transform(game.positions, positions.begin(), [](Vec2 position) { return position * 4.5F; });
            world.scene.set_positions(world.ids, positions);
        };
        measure(state, move, [&] {
            for (const Vec2 centre : std::span(positions).first(static_cast<std::size_t>(tests))) {
                world.scene.query_circle(centre, 8, found);
            }
        });
    });
}

void add_attachment_jobs() {
    add_fresh_job("attach_to_one", 500, &World::spawn_walkers, [](World& world, int) {
        for (const SpriteId id : std::span(world.ids).subspan(1)) {
            world.scene.attach(id, world.ids[0]);
        }
        benchmark::DoNotOptimize(world.scene.position(world.ids.back()));
    });
    for (const bool share_clock : {false, true}) {
        add_job(
            share_clock ? "chain_on_one_clock" : "chain", {100, 1000}, 100, [=](benchmark::State& state, int count) {
                World world;
                world.spawn_walkers(count);
                for (std::size_t i = 1; i < world.ids.size(); ++i) {
                    world.scene.attach(world.ids[i], world.ids[i - 1], {.offset = {1, 0}, .share_clock = share_clock});
                }
                repeat(state, [&] {
                    world.scene.set_position(world.ids[0], world.scene.position(world.ids[0]) + Vec2{1, 0});
                    world.scene.update(milliseconds(100));
                    benchmark::DoNotOptimize(world.scene.position(world.ids.back()));
                });
            });
    }
}

void add_clips(World& world, int count) {
    for (int i = 0; i < count; ++i) {
        world.scene.add_clip(world.sheet, {.name = std::to_string(i), .frames = {0, 1}, .fps = 10});
    }
}

void add_content_jobs() {
    add_fresh_job(
        "add_clip", 1000,
        [](World& world, int count) {
            world.spawn_walkers(count);
            world.scene.attach(world.ids[0], world.ids[1], {.share_clock = true});
        },
        add_clips);
    add_fresh_job("remove_clip", 1000, add_clips, [](World& world, int count) {
        for (int i = 0; i < count; ++i) {
            world.scene.remove_clip(world.scene.clip(world.sheet, std::to_string(i)));
        }
    });
    add_fresh_job(
        "add_marker", 1000, [](World&, int) {},
        [](World& world, int count) {
            Sheet sheet = world.scene.sheet(world.sheet);
            for (int i = 0; i < count; ++i) {
                sheet.add_marker("walk", {std::to_string(i), i % frame_count});
            }
        });
    add_fresh_job(
        "replace_every_sheet", 100,
        [](World& world, int count) {
            for (int i = 0; i < count; ++i) {
                world.ids.push_back(world.scene.spawn({.sheet = world.scene.add_sheet(walker(4, 0, false))}));
            }
        },
        [](World& world, int) {
            for (const SpriteId id : world.ids) {
                world.scene.replace_sheet(world.scene.sheet_of(id), walker(4, 1, false));
            }
        });
    add_job("cutout_layers", {100, 1000}, 20, [](benchmark::State& state, int count) {
        Screen view;
        const host::Target with_depth({.size = screen, .depth = true});
        view.renderer.describe_framebuffer({.depth = true});
        World world;
        for (int layer = 0; layer < count; ++layer) {
            world.scene.configure_layer(layer, {.blend = Blend::cutout});
            world.scene.spawn({.clip = world.walk, .position = {700, 400}, .layer = layer});
        }
        repeat(state, [&] { view.draw(world.scene); });
    });
}

/// Frames that each spawn 1,000, up to 1,000,000. It is the slowest of them that matters.
void add_spawning_job() {
    add_benchmark("growth/spawning/1000", 800, [](benchmark::State& state) {
        World world;
        world.ids.reserve(1'001'000);
        repeat(state, [&] { world.spawn_walkers(1000); });
    });
}

} // namespace

} // namespace flipsheet::bench

int main(int argc, char** argv) {
    using namespace flipsheet::bench;
    add_update_jobs();
    add_search_jobs();
    add_attachment_jobs();
    add_content_jobs();
    add_spawning_job();
    return run_benchmarks(argc, argv);
}
