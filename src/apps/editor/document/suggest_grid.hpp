#pragma once

#include "import/sheet_file/sheet_file.hpp"

namespace flipsheet::tool {

/// The finest grid, the same for all the images, whose lines run through the gaps between what is drawn. In an image
/// without transparency, the colour of the top left pixel counts as a gap. Nothing if no grid divides any of them.
std::optional<Grid> suggest_grid(std::span<const Image> images);

/// The colour that is nearly all round the edge of each image, if none has any transparency.
std::optional<Color> suggest_key_color(std::span<const Image> images);

/// Gives a new sheet file the key colour and the frames that its images seem to have: a grid, or else frames that are
/// found and stand on their feet. Returns false if they seem to be one picture each.
bool suggest_slicing(std::span<const Image> images, formats::SheetFile& desc);

} // namespace flipsheet::tool
