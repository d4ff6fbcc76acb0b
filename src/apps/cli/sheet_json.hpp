#pragma once

#include "apps/cli/json_layout.hpp"

#include <flipsheet/sheet/sheet.hpp>

namespace flipsheet::tool {

/// An object with the members "clips", "boxes" and "sockets", as both `info` and `pack` write them.
Json clips_and_shapes(const Sheet& sheet);
Json rect_json(const Rect& rect);
/// These three are in the form of a sheet file.
std::string condition_text(const Condition& condition);
Json facing_set_json(const FacingSet& set);
Json machine_json(const SheetMachine& machine);

} // namespace flipsheet::tool
