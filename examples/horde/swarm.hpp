#pragma once

#include "horde/cast.hpp"

#include <cstdint>
#include <span>
#include <vector>

namespace horde {

/// The monsters. Each has a number, which is also its sprite's `user`, and comes back elsewhere when it dies.
class Swarm {
public:
    static constexpr std::size_t size = 50'000;

    Swarm(flipsheet::Scene& scene, const Cast& cast);

    /// How many of its sprites the scene has.
    [[nodiscard]] std::size_t count() const;
    /// Those near the hero hunt it, and the rest march on.
    void move(glm::vec2 hero, float seconds);
    /// The living ones that were near the hero at the last `move`.
    [[nodiscard]] std::span<const std::uint32_t> hunters() const { return hunters_; }
    [[nodiscard]] glm::vec2 position(std::uint32_t monster) const { return positions_[monster]; }
    /// False while it reels or dies.
    [[nodiscard]] bool touches(std::uint32_t monster, const flipsheet::Box& box) const;

    void hit(std::uint32_t monster, int damage, glm::vec2 push);
    /// Returns whether the event was the end of a monster's death.
    bool handle(const flipsheet::Event& event);
    void revive(std::uint32_t monster, glm::vec2 hero);

private:
    struct Monster {
        glm::vec2 velocity{};
        glm::vec2 push{}; ///< From a blow. It dies away.
        int health = 0;
        int team = 0;
    };

    [[nodiscard]] const Species& species(std::uint32_t monster) const;
    void place(std::uint32_t monster, glm::vec2 position);
    void keep_apart(glm::vec2 hero);

    flipsheet::Scene& scene_;
    const Cast& cast_;
    Dice dice_;
    std::vector<Monster> monsters_;
    std::vector<flipsheet::SpriteId> sprites_;
    std::vector<glm::vec2> positions_;
    std::vector<std::uint32_t> hunters_;
    std::vector<std::vector<std::uint32_t>> cells_; ///< The hunters, in a grid around the hero.
};

/// Of length 1, or 0 for a vector that has no direction.
glm::vec2 unit(glm::vec2 vector);
glm::vec2 heading(float radians);

} // namespace horde
