#pragma once

#include <flipsheet/core/misuse.hpp>
#include <flipsheet/math/transform.hpp>

#include <cstddef>
#include <functional>

namespace flipsheet {

/// The host's job system: calls `job(0)` to `job(count - 1)`, in any order on any threads, and waits for them all.
using ParallelFor = std::function<void(std::size_t count, const std::function<void(std::size_t)>& job)>;

/// Apart from `y_axis`, none of these changes any result.
struct SceneOptions {
    YAxis y_axis = YAxis::down;
    ParallelFor parallel_for{}; ///< Shares out large updates.
    bool vectorised = true;     ///< False runs the scalar reference instead of the vector kernels.
    MisuseHandler on_misuse{};  ///< Without one, no call spends time on looking for mistakes.
    bool repeat_misuse = false; ///< Tells `on_misuse` of a mistake each time, and not only the first.
};

} // namespace flipsheet
