#pragma once

#include <cstddef>

namespace flipsheet::test {

struct Allocations {
    std::size_t count = 0;      ///< Ever made.
    std::size_t live_bytes = 0; ///< As asked for.
};

/// Of this thread. A program that links allocations.cpp has its `operator new` replaced, to count them.
Allocations allocations() noexcept;

} // namespace flipsheet::test
