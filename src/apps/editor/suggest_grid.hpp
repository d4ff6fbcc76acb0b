#pragma once

#include <flipsheet/sheet/grid.hpp>

namespace flipsheet::tool {

/// The finest grid, the same for all the images, whose lines run through the gaps between what is drawn. In an image
/// without transparency, the colour of the top left pixel counts as a gap. Nothing if no grid divides any of them.
std::optional<Grid> suggest_grid(std::span<const Image> images);

} // namespace flipsheet::tool
