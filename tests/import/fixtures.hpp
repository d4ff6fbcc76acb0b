#pragma once

#include "import/builders.hpp"

#include <flipsheet/import/load.hpp>

#include <map>

namespace flipsheet::test {

/// Contents by path.
using Archive = std::map<std::string, std::string>;

/// Options that read from a copy of `archive`.
LoadOptions reading(Archive archive, LoadOptions options = {});

/// Small files of every format, each in a folder named for its parser, and the images that they name.
///
/// Each atlas has the upright rows ABC/DEF stored turned, and F: a frame of 40x32, trimmed to 10x20 at (6, 4).
const Archive& fixtures();

} // namespace flipsheet::test
