#pragma once

// What `info` and `render` do for a tile map or a font.

#include "apps/cli/command.hpp"

#include <flipsheet/import/font.hpp>
#include <flipsheet/import/map.hpp>

namespace flipsheet::tool {

enum class InputKind : std::uint8_t { sheet, map, world, font };

/// Told by the extension or, for JSON, XML and text, by the content. Throws `UsageError` for an option of another kind.
InputKind kind_of_input(const Arguments& arguments);

/// `own`, followed by the options that choose what to read of a map or a font.
std::vector<Option> with_map_and_font_options(std::vector<Option> own);
TileMap load_input_map(const Arguments& arguments);
MapWorld load_input_world(const Arguments& arguments);
/// The input, or a fallback.
FontSheet load_given_font(const Arguments& arguments, const std::filesystem::path& file);

/// Does the work of `info`. Returns false, having done nothing, if the input is a sheet.
bool describe_map_or_font(const Arguments& arguments);
/// Does the work of `render`. Returns false, having done nothing, if the input is a sheet.
bool render_map_or_font(const Arguments& arguments);

} // namespace flipsheet::tool
