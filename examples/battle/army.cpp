#include "battle/army.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace battle {
namespace {

constexpr float pace = 20; // In ground units a second.
constexpr float reach = 13;

/// Every eighth leaves a gap, so that they stand in blocks.
Soldier recruit(std::size_t index, float ahead, Dice& dice) {
    const float spacing = index % 8 == 0 ? 44 : 10 + 2 * roll(dice);
    return {.advance = ahead - spacing, .spacing = spacing};
}

} // namespace

float lane_y(std::size_t lane) {
    const std::size_t company = lane / lanes_in_a_company;
    return static_cast<float>(100 + 9 * lane + 36 * company);
}

Army::Army(float heading, Dice& dice) : heading_(heading), order_(lanes) {
    for (std::size_t lane = 0; lane < lanes; ++lane) {
        std::iota(order_[lane].begin(), order_[lane].end(), 0);
        float ahead = heading * 24 * std::sin(lane_y(lane) / 90); // So the front is no straight line.
        for (std::size_t rank = 0; rank < ranks; ++rank) {
            Soldier& added = soldiers.emplace_back(recruit(rank, ahead, dice));
            added.position = to_world(ground_at(lane, ahead = added.advance));
        }
    }
}

Vec2 Army::ground_at(std::size_t lane, float advance) const { return {field.x / 2 + heading_ * advance, lane_y(lane)}; }

Vec2 Army::ground_of(std::size_t lane, std::size_t rank) const {
    return ground_at(lane, soldiers[lane * ranks + order_[lane][rank]].advance);
}

void Army::march(Army& enemy, float seconds, Dice& dice) {
    for (std::size_t lane = 0; lane < lanes; ++lane) {
        Soldier& first = leader(lane);
        Soldier& foe = enemy.leader(lane);
        float ahead = -foe.advance;
        for (const std::uint8_t number : order_[lane]) {
            Soldier& soldier = soldiers[lane * ranks + number];
            const float room = ahead - soldier.advance - (&soldier == &first ? reach : soldier.spacing);
            soldier.advance += std::clamp(room, 0.0F, pace * seconds);
            soldier.position = to_world(ground_at(lane, ahead = soldier.advance));
            soldier.doing = room > 0.01F ? Soldier::walking : Soldier::standing;
            soldier.is_hurt = soldier.health < 1;
        }
        if (first.doing == Soldier::standing) {
            first.doing = Soldier::fighting;
            foe.health -= seconds * roll(dice) * (first.is_selected ? 0.9F : 0.3F);
        }
    }
}

void Army::reinforce(std::size_t index, Dice& dice) {
    const std::size_t lane = index / ranks;
    std::array<std::uint8_t, ranks>& order = order_[lane];
    Soldier& fresh = soldiers[index] = recruit(index, soldiers[lane * ranks + order.back()].advance, dice);
    fresh.position = to_world(ground_at(lane, fresh.advance));
    std::stable_partition(order.begin(), order.end(), [index](std::size_t number) { return number != index % ranks; });
}

} // namespace battle
