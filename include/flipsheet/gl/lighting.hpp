#pragma once

#include <flipsheet/sprites/sprite.hpp>

#include <vector>

namespace flipsheet {

/// A lamp over a point of the world.
struct PointLight {
    Vec2 position{};
    float radius = 128; ///< Its light fades to nothing at this distance from there.
    Color color = white;
    float intensity = 1; ///< Multiplies the colour.
    float height = 32;   ///< How far in front of the sprites it is. A low one grazes them.
};

/// A light that is the same everywhere, as the sun is.
struct DirectionalLight {
    Vec2 direction{1, 1}; ///< The way that it shines across the world. Its length does not matter.
    Color color = white;
    float intensity = 1;     ///< Multiplies the colour.
    float elevation = 0.75F; ///< In radians: 0 grazes the sprites, and a quarter turn shines straight at them.
};

/// The light in which a draw shows its sprites. Each pixel's colour is multiplied by all the light that falls on it.
struct Lighting {
    /// The most that shade one layer. If more reach into the view, those that matter least there are left out.
    static constexpr std::size_t max_lights = 32;

    Color ambient{64, 64, 64}; ///< What falls on all alike.
    std::vector<PointLight> points{};
    std::vector<DirectionalLight> directional{};
    /// The layers that it shades. It leaves alone one that is fixed to the screen or has another blend than normal or
    /// cut-out, and whatever is additive.
    LayerRange layers{};
};

} // namespace flipsheet
