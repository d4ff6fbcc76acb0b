#pragma once

#include "apps/cli/json_layout.hpp"

#include <flipsheet/sheet/sheet.hpp>

namespace flipsheet::tool {

/// An object with the members "clips", "boxes" and "sockets", as both `info` and `pack` write them.
Json clips_and_shapes(const Sheet& sheet);
Json rect_json(const Rect& rect);
/// A condition as a sheet file writes it, such as "speed > 0.5".
std::string condition_text(const Condition& condition);
/// An entry of a sheet file's `facings`.
Json facing_set_json(const FacingSet& set);
/// An entry of a sheet file's `machines`.
Json machine_json(const SheetMachine& machine);

} // namespace flipsheet::tool
