// The scene alone, with no GL, and the plain copies that serve as floors.

#include "bench/contest.hpp"
#include "bench/two_threads.hpp"

#include <cstring>

namespace flipsheet::bench {
namespace {

constexpr std::chrono::microseconds step{step_micros};

enum class Kind { plain, markers, machines, speeds };

Scene crowd(std::size_t count, Kind kind, const SceneOptions& options = {}) {
    Scene scene(options);
    const SheetId sheet = scene.add_sheet(walker(16, 0, kind == Kind::markers));
    const ClipId walk = scene.clip(sheet, "walk");
    const MachineId machine =
        scene.add_machine({"enemy",
                           {{"walk", walk}, {"hurt", scene.clip(sheet, "default")}},
                           {{.to = "hurt", .trigger = "hit"},
                            {.from = "walk", .to = "hurt", .when = {{"health", Compare::less, 0}}},
                            {.from = "hurt", .to = "walk", .at_end = true}}});
    test::Dice dice(1);
    for (std::size_t i = 0; i < count; ++i) {
        const SpriteId id =
            scene.spawn({.clip = walk, .position = {dice.below(screen.width), dice.below(screen.height)}});
        if (kind == Kind::machines) {
            scene.run(id, machine);
        } else if (kind == Kind::speeds) {
            scene.set_speed(id, dice.between(500, 1500) / 1000.0);
        }
        scene.seek(id, scene.random_phase(walk, i));
    }
    scene.update(step);
    return scene;
}

void time_updates(benchmark::State& state, Scene scene) {
    measure(
        state, [] {}, [&] { scene.update(step); });
}

void add_updates() {
    const auto add = [](const std::string& name, std::size_t count, Kind kind) {
        add_benchmark("update/" + name, 400, [=](benchmark::State& state) { time_updates(state, crowd(count, kind)); });
    };
    add("plain", 100'000, Kind::plain);
    add("markers", 100'000, Kind::markers);
    add("speeds", 100'000, Kind::speeds);
    add("plain_50000", 50'000, Kind::plain);
    add("machines_50000", 50'000, Kind::machines);
    add("one_thread", 1'000'000, Kind::plain);
    add_benchmark("update/two_threads", 400, [](benchmark::State& state) {
        TwoThreads threads;
        time_updates(state, crowd(1'000'000, Kind::plain, {.parallel_for = std::ref(threads)}));
    });
}

void add_rollback() {
    const auto add = [](const std::string& name, auto timed) {
        add_benchmark("rollback/" + name, 400, [=](benchmark::State& state) {
            Scene scene = crowd(10'000, Kind::plain);
            std::vector<std::byte> saved = scene.snapshot();
            measure(
                state, [&] { scene.update(step); }, [&] { timed(scene, saved); });
        });
    };
    add("snapshot", [](Scene& scene, std::vector<std::byte>& saved) { scene.snapshot(saved); });
    add("restore", [](Scene& scene, std::vector<std::byte>& saved) { scene.restore(saved); });
}

void add_copy(const std::string& name, std::size_t bytes) {
    add_benchmark("copy/" + name, bytes > 10'000'000 ? 40 : 400, [=](benchmark::State& state) {
        const std::vector<std::byte> from(bytes, std::byte{1});
        std::vector<std::byte> to(bytes);
        measure(
            state, [] {},
            [&] {
                std::memcpy(to.data(), from.data(), bytes);
                benchmark::ClobberMemory();
            });
    });
}

} // namespace
} // namespace flipsheet::bench

int main(int argc, char** argv) {
    using namespace flipsheet::bench;
    add_updates();
    add_rollback();
    add_copy("rollback", std::size_t{128} * 10'000);
    for (const Workload& workload : all_workloads()) {
        if (workload.name == "crowd" || workload.sprites != Workload{}.sprites) {
            add_copy(workload.name, 32 * workload.sprites);
        }
    }
    return run_benchmarks(argc, argv);
}
