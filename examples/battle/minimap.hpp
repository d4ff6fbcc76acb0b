#pragma once

#include "battle/battle.hpp"

namespace battle {

/// A chart in the top right corner. It scrolls with the camera, and a mask cuts it to its window.
class Minimap {
public:
    explicit Minimap(Battle& battle);

    void show(const flipsheet::Camera& camera);

private:
    Battle& battle_;
    flipsheet::SpriteId window_;
    flipsheet::SpriteId chart_;
    flipsheet::SpriteId view_;
    std::vector<flipsheet::SpriteId> companies_; ///< The two sides take turns.
};

} // namespace battle
