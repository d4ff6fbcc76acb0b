#pragma once

#include <atomic>
#include <barrier>
#include <functional>
#include <thread>

namespace flipsheet::bench {

/// The least that a job system is: one more thread, which sleeps between calls.
class TwoThreads {
public:
    ~TwoThreads() {
        job_ = nullptr;
        gate_.arrive_and_wait();
        helper_.join();
    }

    void operator()(std::size_t count, const std::function<void(std::size_t)>& job) {
        job_ = &job;
        count_ = count;
        next_ = 0;
        gate_.arrive_and_wait();
        work();
    }

private:
    void work() {
        for (std::size_t i = next_++; i < count_; i = next_++) {
            (*job_)(i);
        }
        gate_.arrive_and_wait();
    }

    const std::function<void(std::size_t)>* job_ = nullptr;
    std::size_t count_ = 0;
    std::atomic<std::size_t> next_ = 0;
    std::barrier<> gate_{2};
    std::thread helper_{[this] {
        for (gate_.arrive_and_wait(); job_ != nullptr; gate_.arrive_and_wait()) {
            work();
        }
    }};
};

} // namespace flipsheet::bench
