#pragma once

#include <flipsheet/flipsheet.hpp>

#include <array>
#include <random>

namespace horde {

enum Layers { ground_layer, field_layer, air_layer, light_layer };

/// The world is a square that reaches this far from the origin, in pixels.
inline constexpr float world_reach = 2560;

/// Random numbers that are the same with every standard library.
class Dice {
public:
    float between(float low, float high) { return low + (high - low) * static_cast<float>(below(65'536)) / 65'536; }
    std::size_t below(std::size_t count) { return engine_() % count; }
    glm::vec2 anywhere() { return {between(-world_reach, world_reach), between(-world_reach, world_reach)}; }

private:
    std::mt19937 engine_{7};
};

/// What has facings and a state machine.
struct Actor {
    flipsheet::ClipId walk{};
    flipsheet::MachineId machine{};
};

struct Species {
    Actor actor{};
    flipsheet::ClipId die{};
    float speed = 0; ///< Pixels a second.
    int health = 0;
};

/// The game's content, as ids in its scene.
struct Cast {
    explicit Cast(flipsheet::Assets& assets);

    Actor hero;
    std::array<Species, 4> species;
    flipsheet::SheetId meadow, scenery, effects;
    flipsheet::ClipId fireball, spark, gem, blast;
};

/// Spawns the grass, trees and rocks.
void plant(flipsheet::Scene& scene, const Cast& cast, Dice& dice);

} // namespace horde
