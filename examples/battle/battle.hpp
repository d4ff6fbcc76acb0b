#pragma once

// The battle as it is shown: soldiers in two crowds, fireballs, a giant, and the light.

#include "battle/army.hpp"

#include <flipsheet/flipsheet.hpp>

#include <deque>

namespace battle {

namespace layer {
inline constexpr int ground = -1; ///< Shadows, rings and scorch marks.
inline constexpr int standing = 0;
inline constexpr int marks = 1; ///< This and the next are not lit.
inline constexpr int screen = 2;
} // namespace layer

class Battle {
public:
    Battle();

    flipsheet::Scene scene;
    flipsheet::Assets assets{scene};
    flipsheet::SheetId solid = scene.add_sheet(flipsheet::solid_sheet());

    /// Runs the rules, and remembers the battle once in each second.
    void play(float seconds);
    /// Hands the soldiers to their crowds, and updates the scene.
    void show(float seconds);
    /// Goes back at least five seconds, or as far as it remembers.
    void rewind();
    /// Selects the knights in an area of the world, and no others. Returns how many there are.
    std::size_t select(const flipsheet::Bounds& area);

    [[nodiscard]] const flipsheet::Lighting& lighting();
    [[nodiscard]] const Army& army(std::size_t side) const { return state_.armies[side]; }
    [[nodiscard]] Vec2 giant() const { return scene.position(giant_); }
    [[nodiscard]] double seconds() const { return state_.seconds; }
    [[nodiscard]] int fallen() const { return state_.fallen; }

private:
    struct Blast {
        Vec2 position;
        double seconds;
    };
    /// All that changes, beside the scene.
    struct State {
        Dice dice{7}; // NOLINT(cert-msc32-c,cert-msc51-cpp): each run plays the same battle.
        std::array<Army, 2> armies{Army(1, dice), Army(-1, dice)};
        std::vector<flipsheet::SpriteId> fireballs;
        std::vector<Blast> blasts;
        double seconds = 0;
        int fallen = 0;
    };
    /// How one army is shown.
    struct Side {
        flipsheet::SheetId sheet;
        flipsheet::Crowd crowd;
        int ring = 0;
        int bar = 0;
    };

    Side muster(std::size_t side, const char* file, flipsheet::Color color);
    flipsheet::SpriteDesc recruit(std::size_t side, flipsheet::SheetId sheet, std::size_t index);
    void plant_scenery();
    void raise_giant();
    void bury_the_fallen(std::size_t side);
    void throw_fireball();
    void land(flipsheet::SpriteId fireball);
    void explode(Vec2 position, float radius);

    State state_;
    std::deque<std::pair<State, std::vector<std::byte>>> past_;
    flipsheet::SheetId props_;
    flipsheet::SheetId fire_;
    std::vector<Side> sides_;
    flipsheet::SpriteId giant_;
    std::vector<Vec2> braziers_;
    flipsheet::Lighting lighting_;
    std::vector<flipsheet::SpriteId> found_;
};

} // namespace battle
