#pragma once

#include <flipsheet/sprites/sprite.hpp>

namespace flipsheet {

/// What `Scene::debug_lines` shows.
struct Overlay {
    bool bounds = true;
    bool pivots = true;
    bool boxes = true;
    bool sockets = true;
    LayerRange layers{};
    bool bones = true;
};

} // namespace flipsheet
