#pragma once

#include <flipsheet/core/misuse.hpp>
#include <flipsheet/core/parallel_for.hpp>
#include <flipsheet/math/transform.hpp>

namespace flipsheet {

/// Apart from `y_axis`, none of these changes any result.
struct SceneOptions {
    YAxis y_axis = YAxis::down;
    ParallelFor parallel_for{}; ///< Shares out the work of updating and drawing many sprites.
    /// By default, a debug build prints mistakes. Without a handler, no call spends time on looking for them.
    MisuseHandler on_misuse = FLIPSHEET_DEFAULT_MISUSE_HANDLER;
    bool repeat_misuse = false; ///< Tells `on_misuse` of a mistake each time, and not only the first.
};

} // namespace flipsheet
