#pragma once

#include "apps/check/trial.hpp"

#include <span>

namespace flipsheet::check {

/// Draws something, and compares it with values that are worked out on the CPU.
struct PixelCheck {
    const char* name;
    void (*run)(Trial&);
};

std::span<const PixelCheck> pixel_checks();

} // namespace flipsheet::check
