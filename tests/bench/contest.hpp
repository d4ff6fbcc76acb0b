#pragma once

#include "bench/workload.hpp"

#include <benchmark/benchmark.h>

#include <functional>
#include <memory>

namespace flipsheet::bench {

/// One library's way of showing a `Game`, with its own context.
class Contestant {
public:
    Contestant() = default;
    Contestant(const Contestant&) = delete;
    Contestant& operator=(const Contestant&) = delete;
    virtual ~Contestant() = default;

    /// What is timed: respawn, animate, move, clear and draw, and wait for a software driver to finish.
    virtual void frame(const Game& game) = 0;
    virtual Image picture() = 0;
    /// After each timed frame, and after the last.
    virtual void rest() {}
    virtual void report(benchmark::State& /*state*/) {}
};

using MakeContestant = std::function<std::unique_ptr<Contestant>(const Game&)>;

/// Registers "frame/WORKLOAD/NAME", which times frames, and "picture/WORKLOAD/NAME", whose label is a hash of one.
void enter(const std::string& name, const std::vector<Workload>& workloads, const MakeContestant& make);

/// Runs `timed` once for each of the state's iterations, after `untimed`, and counts the median, the 99th
/// percentile, the worst and the allocations.
void measure(benchmark::State& state, const std::function<void()>& untimed, const std::function<void()>& timed);

void add_benchmark(const std::string& name, std::size_t iterations, const std::function<void(benchmark::State&)>& run);

/// Google Benchmark's main, after the entries have been made.
int run_benchmarks(int argc, char** argv);

/// Mesa accepts every call and draws nothing.
bool is_null_driver();

} // namespace flipsheet::bench
