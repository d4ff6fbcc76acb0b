#pragma once

#include <cstddef>
#include <functional>

namespace flipsheet {

/// The host's job system: calls `job(0)` to `job(count - 1)`, in any order on any threads, and waits for them all.
using ParallelFor = std::function<void(std::size_t count, const std::function<void(std::size_t)>& job)>;

} // namespace flipsheet
