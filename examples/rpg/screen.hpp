#pragma once

#include "rpg/world.hpp"

namespace rpg {

/// Draws the world small, darkens it where no light falls, shows it at a whole scale, and draws the HUD on top.
class Screen {
public:
    explicit Screen(const GlLoader& loader);

    /// Returns the number of draw calls.
    int draw(const World& world, Size window);

private:
    Renderer renderer_;
    Target world_;
    Target lights_;
};

PixelCamera camera_of(const World& world, Size window);

} // namespace rpg
