#pragma once

#include "apps/check/dice.hpp"

namespace flipsheet::test {
using check::Dice;
} // namespace flipsheet::test
