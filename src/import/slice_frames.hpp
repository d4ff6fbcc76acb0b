#pragma once

#include <flipsheet/import/load.hpp>

namespace flipsheet::formats {

/// A sheet with the same pages, in which each box is a clip: of what that box holds, on each frame that has it.
Sheet frames_from_slices(const Sheet& sheet, const LoadOptions& options);

} // namespace flipsheet::formats
