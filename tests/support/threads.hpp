#pragma once

#include <flipsheet/core/parallel_for.hpp>

#include <algorithm>
#include <atomic>
#include <thread>
#include <vector>

namespace flipsheet::test {

/// Hands out the jobs, last first, to threads of its own.
inline ParallelFor on_threads(int workers, std::size_t& jobs_run) {
    return [workers, &jobs_run](std::size_t count, const std::function<void(std::size_t)>& job) {
        std::atomic<std::ptrdiff_t> left = static_cast<std::ptrdiff_t>(count);
        std::vector<std::thread> threads(static_cast<std::size_t>(workers));
        for (std::thread& thread : threads) {
            thread = std::thread([&] {
                for (std::ptrdiff_t next = --left; next >= 0; next = --left) {
                    job(static_cast<std::size_t>(next));
                }
            });
        }
        std::ranges::for_each(threads, &std::thread::join);
        jobs_run += count;
    };
}

} // namespace flipsheet::test
