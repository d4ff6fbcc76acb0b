#pragma once

#include "rpg/world.hpp"
#include "shell/shell.hpp"

#include <filesystem>

namespace rpg {

/// Fills a new world.
void start(World& world);
/// Plays one frame.
void step(World& world, const Input& input, shell::Seconds elapsed, const std::filesystem::path& save_file);

} // namespace rpg
