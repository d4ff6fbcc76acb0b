#pragma once

#include <flipsheet/core/parallel_for.hpp>

#include <algorithm>
#include <utility>

namespace flipsheet {

/// Places from `first` up to, but not including, `end`.
struct Range {
    std::size_t first = 0;
    std::size_t end = 0;

    [[nodiscard]] std::size_t size() const noexcept { return end - first; }
};

/// Shares out work through the host's job system, if there is one.
class Jobs {
public:
    explicit Jobs(ParallelFor parallel_for) noexcept : parallel_for_(std::move(parallel_for)) {}

    /// How many jobs it is worth making of one pass over that many sprites.
    [[nodiscard]] std::size_t count_for(std::size_t sprites) const noexcept {
        constexpr std::size_t least_sprites = 32'768;
        constexpr std::size_t most_jobs = 64;
        return parallel_for_ ? std::clamp<std::size_t>(sprites / least_sprites, 1, most_jobs) : 1;
    }

    /// Divides `items` evenly among that many jobs, and calls `work(job, range)` for each. They may run side by side.
    void share(std::size_t jobs, std::size_t items, const auto& work) const {
        const auto run = [&](std::size_t job) { work(job, Range{job * items / jobs, (job + 1) * items / jobs}); };
        jobs == 1 ? run(0) : parallel_for_(jobs, std::cref(run));
    }

private:
    ParallelFor parallel_for_;
};

} // namespace flipsheet
