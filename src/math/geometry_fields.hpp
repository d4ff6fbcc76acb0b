#pragma once

#include "core/archive.hpp"

#include <flipsheet/math/geometry.hpp>

namespace flipsheet {

FLIPSHEET_FIELDS(Point, it.x, it.y);
FLIPSHEET_FIELDS(Vec2, it.x, it.y);
FLIPSHEET_FIELDS(Color, it.r, it.g, it.b, it.a);
FLIPSHEET_FIELDS(Bounds, it.low, it.high);

} // namespace flipsheet
