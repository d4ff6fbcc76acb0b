#pragma once

#include <cstdint>
#include <random>

namespace flipsheet::check {

/// The same numbers on every platform, which the standard's distributions do not promise.
class Dice {
public:
    explicit Dice(std::uint32_t seed) : engine_(seed) {}

    /// From 0 up to, but not including, `count`.
    template <class Int> Int below(Int count) {
        return static_cast<Int>(engine_() % static_cast<std::uint32_t>(count));
    }
    int between(int least, int most) { return least + below(most - least + 1); }
    bool one_in(int count) { return below(count) == 0; }
    template <class List> auto& of(List& list) { return list[below(list.size())]; }

private:
    std::mt19937 engine_;
};

} // namespace flipsheet::check
