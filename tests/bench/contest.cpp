#include "bench/contest.hpp"

#include "support/allocations.hpp"

#include <algorithm>
#include <cstdlib>

namespace flipsheet::bench {
namespace {

using Stopwatch = std::chrono::steady_clock;

void time_frames(benchmark::State& state, const Workload& workload, const MakeContestant& make) {
    Game game(workload);
    const std::unique_ptr<Contestant> contestant = make(game);
    measure(
        state,
        [&] {
            contestant->rest();
            game.step();
        },
        [&] { contestant->frame(game); });
    contestant->report(state);
}

void hash_picture(benchmark::State& state, const std::string& title, const Workload& workload,
                  const MakeContestant& make) {
    Game game(workload);
    const std::unique_ptr<Contestant> contestant = make(game);
    while (state.KeepRunning()) {
        game.step();
        contestant->frame(game);
    }
    Image picture = contestant->picture();
    picture.premultiplied = false;
    std::string colors;
    for (Color& pixel : picture.pixels) {
        pixel.a = 255;
        colors += {static_cast<char>(pixel.r), static_cast<char>(pixel.g), static_cast<char>(pixel.b)};
    }
    state.SetLabel(std::to_string(std::hash<std::string>{}(colors)));
    state.counters["covered"] = 1 - static_cast<double>(std::ranges::count(picture.pixels, backdrop)) /
                                        static_cast<double>(picture.pixels.size());
    if (const char* folder = std::getenv("FLIPSHEET_BENCH_PICTURES")) {
        save_png(picture, std::filesystem::path(folder) / (title + ".png"));
    }
}

} // namespace

bool is_null_driver() { return std::getenv("GALLIUM_NOOP") != nullptr; }

void measure(benchmark::State& state, const std::function<void()>& untimed, const std::function<void()>& timed) {
    for (auto warm_up = state.max_iterations / 4 + 1; warm_up > 0; --warm_up) {
        untimed();
        timed();
    }
    std::vector<double> seconds;
    seconds.reserve(static_cast<std::size_t>(state.max_iterations));
    std::size_t allocations = 0;
    while (state.KeepRunning()) {
        untimed();
        const std::size_t before = test::allocations().count;
        const Stopwatch::time_point start = Stopwatch::now();
        timed();
        seconds.push_back(std::chrono::duration<double>(Stopwatch::now() - start).count());
        allocations += test::allocations().count - before;
        state.SetIterationTime(seconds.back());
    }
    std::ranges::sort(seconds);
    state.counters["median_ms"] = seconds[seconds.size() / 2] * 1000;
    state.counters["p99_ms"] = seconds[seconds.size() * 99 / 100] * 1000;
    state.counters["worst_ms"] = seconds.back() * 1000;
    state.counters["allocations"] = static_cast<double>(allocations);
}

void add_benchmark(const std::string& name, std::size_t iterations, const std::function<void(benchmark::State&)>& run) {
    benchmark::RegisterBenchmark(name.c_str(), run)
        ->Iterations(static_cast<benchmark::IterationCount>(iterations))
        ->UseManualTime()
        ->Unit(benchmark::kMillisecond);
}

void enter(const std::string& name, const std::vector<Workload>& workloads, const MakeContestant& make) {
    const char* wanted = std::getenv("FLIPSHEET_BENCH_FRAMES");
    for (const Workload& workload : workloads) {
        const std::size_t frames = wanted != nullptr ? std::stoul(wanted) : 100;
        const std::string title = workload.name + "/" + name;
        add_benchmark("frame/" + title, workload.sprites > 200'000 ? frames / 8 + 1 : frames,
                      [=](benchmark::State& state) { time_frames(state, workload, make); });
        add_benchmark("picture/" + title, 3, [=](benchmark::State& state) {
            hash_picture(state, workload.name + "-" + name, workload, make);
        });
    }
}

int run_benchmarks(int argc, char** argv) {
    benchmark::Initialize(&argc, argv);
    if (benchmark::ReportUnrecognizedArguments(argc, argv)) {
        return 2;
    }
    benchmark::RunSpecifiedBenchmarks();
    benchmark::Shutdown();
    return 0;
}

} // namespace flipsheet::bench
