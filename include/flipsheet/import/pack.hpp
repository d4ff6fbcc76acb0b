#pragma once

#include <flipsheet/atlas/pack.hpp>
#include <flipsheet/sheet/sheet.hpp>

#include <vector>

namespace flipsheet {

/// Merges sheets into one, so that they draw in one call: their atlases packed, with all clips, sets of facings,
/// machines, boxes and sockets. The name of a frame, a clip, a set or a machine that several sheets use becomes
/// "sheet/name", and one that still repeats "name#2".
/// The result has the first sheet's name, and the files and warnings of all.
FLIPSHEET_API Sheet pack(const std::vector<Sheet>& sheets, const PackOptions& options = {});

} // namespace flipsheet
