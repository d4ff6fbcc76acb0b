#pragma once

#include <flipsheet/import/load.hpp>

namespace flipsheet::formats {

/// The sheet with its frames, boxes and sockets at 1 / `info.scale` of their size.
Sheet apply_scale(const Sheet& sheet, const LoadOptions& options);

} // namespace flipsheet::formats
