#pragma once

#include "scene/snapshot/archive.hpp"
#include "scene/stage.hpp"

namespace flipsheet {

/// Writes the sections that hold state. The same logical state gives the same bytes.
void save_stage(Writer& out, const ContentRegistry& library, const Stage& stage);

} // namespace flipsheet
