#pragma once

namespace flipsheet {

/// What `Scene::debug_lines` shows.
struct Overlay {
    bool bounds = true;
    bool pivots = true;
    bool boxes = true;
    bool sockets = true;
};

} // namespace flipsheet
