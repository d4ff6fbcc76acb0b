#pragma once

#include <flipsheet/sheet/sheet.hpp>

namespace flipsheet::tool {

/// The descriptor that `pack` writes, for a sheet whose pages are saved as `images`.
/// One page gives TexturePacker's hash, and several give a Phaser 3 multi-atlas.
std::string atlas_json(const Sheet& sheet, const std::vector<std::filesystem::path>& images);

inline std::filesystem::path normal_map_name(const std::filesystem::path& page) { return page.stem() += "_n.png"; }

} // namespace flipsheet::tool
