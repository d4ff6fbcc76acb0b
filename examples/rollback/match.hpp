#pragma once

#include <flipsheet/flipsheet.hpp>

#include <array>
#include <chrono>
#include <cstdint>
#include <vector>

namespace rollback {

using Ticks = std::chrono::duration<int, std::ratio<1, 60>>;

enum class Input : std::uint8_t { none, left, right, punch, kick };
/// The fox's, then the frog's.
using Inputs = std::array<Input, 2>;

/// A fight, as a function of its inputs. The scene holds nearly all of its state.
class Match {
public:
    static constexpr int full_health = 100;

    /// The rest of the state.
    struct Tally {
        std::array<int, 2> health{full_health, full_health};
        std::array<int, 2> wins{};
        int blows = 0;
        friend bool operator==(const Tally&, const Tally&) = default;
    };

    struct Saved {
        std::vector<std::byte> scene{};
        Tally tally{};
    };

    Match();

    void tick(const Inputs& inputs);
    void save(Saved& saved) const;
    void restore(const Saved& saved);

    [[nodiscard]] const flipsheet::Scene& scene() const { return scene_; }
    [[nodiscard]] const Tally& tally() const { return tally_; }
    /// From the fox to the frog, in pixels.
    [[nodiscard]] float gap() const;

private:
    void control(int player, Input input);
    void keep_in_the_ring();
    /// The point at which the player's blow lands in this tick, if it does.
    [[nodiscard]] std::optional<flipsheet::Vec2> blow(int player) const;
    void land(int player, int damage, flipsheet::Vec2 point);

    flipsheet::Scene scene_;
    std::array<flipsheet::SpriteId, 2> fighters_;
    flipsheet::ClipId spark_;
    Tally tally_;
};

} // namespace rollback
