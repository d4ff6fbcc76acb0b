#pragma once

#include "horde/swarm.hpp"
#include "shell/shell.hpp"

#include <vector>

namespace horde {

struct Controls {
    glm::vec2 move{};
    bool blast = false;
};

/// What one life has come to.
struct Score {
    static constexpr int most_hearts = 5;
    int hearts = most_hearts;
    int level = 1;
    int gems = 0; ///< Towards the next level.
    int kills = 0;

    [[nodiscard]] int gems_needed() const { return 6 * level * level; }
};

/// The rules. The fox throws fire by itself, and more of it with each level; gems from the fallen earn the levels.
class Game {
public:
    explicit Game(flipsheet::Assets& assets);

    void step(const Controls& controls, shell::Seconds elapsed);
    /// What a fair player would do now.
    [[nodiscard]] Controls autopilot() const;

    [[nodiscard]] const Cast& cast() const { return cast_; }
    [[nodiscard]] glm::vec2 hero() const { return position_; }
    [[nodiscard]] const Score& score() const { return score_; }
    [[nodiscard]] std::size_t monsters() const { return swarm_.count(); }
    [[nodiscard]] int best_kills() const { return best_kills_; }
    [[nodiscard]] bool blast_ready() const { return until_blast_ <= 0; }

private:
    struct Fireball {
        flipsheet::SpriteId sprite{};
        glm::vec2 velocity{};
        float seconds_left = 0;
        int hits_left = 0;
    };

    void walk(glm::vec2 way, float seconds);
    void throw_fire();
    void move_fire(float seconds);
    void blast(int size);
    void suffer();
    void gather(float seconds);
    void count_the_fallen();

    flipsheet::Scene& scene_;
    Cast cast_;
    Swarm swarm_;
    Dice dice_;
    flipsheet::SpriteId hero_;
    glm::vec2 position_{0, 0};
    glm::vec2 velocity_{0, 0};
    Score score_;
    int best_kills_ = 0;
    float until_fire_ = 0; ///< These three are in seconds.
    float until_blast_ = 0;
    float until_vulnerable_ = 0;
    std::vector<Fireball> fireballs_;
    std::vector<flipsheet::SpriteId> gems_;
};

} // namespace horde
