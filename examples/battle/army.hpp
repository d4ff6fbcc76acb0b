#pragma once

// The rules of the battle, which know nothing of sprites.

#include <flipsheet/math/geometry.hpp>

#include <array>
#include <cstdint>
#include <random>
#include <vector>

namespace battle {

using flipsheet::Vec2;

// The armies advance towards each other in *lanes*, which are columns of soldiers. Ten lanes make a *company*.
inline constexpr std::size_t lanes = 250;
inline constexpr std::size_t lanes_in_a_company = 10;
inline constexpr std::size_t ranks = 40;

/// Of the field, in ground units: x is along the lanes, and y across them. A tile of the map is 16 of them.
inline constexpr Vec2 field{2048, 3328};

/// Where a point of the ground is in the world, which shows it isometrically.
constexpr Vec2 to_world(Vec2 ground) { return {ground.x - ground.y, (ground.x + ground.y) / 2}; }
/// The y of a lane on the ground.
float lane_y(std::size_t lane);

using Dice = std::minstd_rand;
/// A number from 0 to 1.
inline float roll(Dice& dice) { return static_cast<float>(dice() % 1000) / 1000; }

struct Soldier {
    static constexpr float standing = 0, walking = 1, fighting = 2;

    Vec2 position{};   ///< In the world.
    float advance = 0; ///< How far ahead of the middle of the field he is.
    float spacing = 0; ///< What he leaves to the one ahead.
    float health = 1;
    float doing = standing;
    bool is_hurt = false;
    bool is_selected = false;
};

class Army {
public:
    /// `heading` is 1 to advance along x, or -1.
    Army(float heading, Dice& dice);

    std::vector<Soldier> soldiers; ///< Lane by lane.

    [[nodiscard]] Soldier& leader(std::size_t lane) { return soldiers[lane * ranks + order_[lane][0]]; }
    /// The point of the ground where the soldier of a rank stands.
    [[nodiscard]] Vec2 ground_of(std::size_t lane, std::size_t rank) const;

    /// Each closes up to the one ahead, and each leader fights the enemy's. A selected one hits harder.
    void march(Army& enemy, float seconds, Dice& dice);
    /// Puts a fresh soldier at the back of the lane, in the place of one who has fallen.
    void reinforce(std::size_t index, Dice& dice);

private:
    [[nodiscard]] Vec2 ground_at(std::size_t lane, float advance) const;

    float heading_;
    std::vector<std::array<std::uint8_t, ranks>> order_; ///< For each lane, its soldiers from the front.
};

} // namespace battle
