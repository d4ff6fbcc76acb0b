// Scrolling over a small and a large tile map, as "growth/map_scroll/SIDE".

#include "bench/offscreen.hpp"
#include "support/allocations.hpp"

#include <glad/gl.h>

namespace flipsheet::bench {
namespace {

/// A full layer of eight tiles, of which one is animated.
TileMap full_map(int side) {
    TileMap map{.sheet = walker(16, 0, false), .layers = {{.name = "ground"}}, .tile_info = {{0, {.clip = "walk"}}}};
    test::Dice dice(1);
    std::vector<Tile> row(static_cast<std::size_t>(side));
    for (int y = 0; y < side; ++y) {
        std::ranges::generate(row, [&] { return Tile(dice.below(frame_count), {.x = dice.one_in(2)}); });
        map.layers[0].tiles.set_row({0, y}, row);
    }
    return map;
}

void time_map_scroll(benchmark::State& state, int side) {
    const Offscreen offscreen;
    Renderer renderer(host::Context::loader());
    Scene scene;
    const std::size_t before = test::allocations().live_bytes;
    const MapView map(scene, full_map(side));
    const auto bytes = static_cast<double>(test::allocations().live_bytes - before);

    // There and back along the whole diagonal, at eight pixels a frame, from the middle.
    const int span = side * 16 - screen.width;
    int travelled = span / 2;
    measure(
        state, [&] { travelled += 8; },
        [&] {
            const int along = span - std::abs(travelled % (2 * span) - span);
            scene.update(std::chrono::microseconds(step_micros));
            const Camera camera{.viewport = screen, .center = {screen.width / 2 + along, screen.height / 2 + along}};
            renderer.draw(scene.sprites(), camera.matrix());
            glFinish();
        });
    state.counters["bytes_per_sprite"] = bytes / side / side;
}

} // namespace
} // namespace flipsheet::bench

int main(int argc, char** argv) {
    using namespace flipsheet::bench;
    for (const int side : {128, 4096}) {
        add_benchmark("growth/map_scroll/" + std::to_string(side), 400,
                      [side](benchmark::State& state) { time_map_scroll(state, side); });
    }
    return run_benchmarks(argc, argv);
}
