#pragma once

#include <flipsheet/anim/time.hpp>
#include <flipsheet/math/geometry.hpp>

#include <cstdint>
#include <numbers>
#include <optional>
#include <string>
#include <vector>

namespace flipsheet {

/// Each particle takes a value from `low` to `high` at random. With one value, all take that.
template <class Value> struct RandomRange {
    Value low{};
    Value high = low;
    friend bool operator==(const RandomRange&, const RandomRange&) = default;
};

/// Particles that are born at one moment.
struct Burst {
    int count = 0;
    AnyTime time{}; ///< From the start of the effect.
    friend bool operator==(const Burst&, const Burst&) = default;
};

/// Where particles are born. Each is centred on `Emitter::offset`.
enum class BirthArea : std::uint8_t {
    point,
    line,   ///< `Emitter::extent` leads from one end to the other.
    circle, ///< `Emitter::extent` is its width and height, so it may be an ellipse. It is filled.
    box,    ///< `Emitter::extent` is its width and height.
};

/// One source of particles. Lengths are in pixels, right and down from the sprite, and turn and scale with it. Angles
/// are in radians, clockwise from the right. Every number is within ±1,000,000, unless a limit is given.
struct Emitter {
    static constexpr double min_rate = 0.01;
    static constexpr double max_rate = 10'000'000;
    static constexpr std::chrono::seconds max_life{60};
    static constexpr std::chrono::hours max_wait{1}; ///< Of `delay`, `duration` and the time of a burst.
    static constexpr std::size_t max_values = 256;   ///< In each of its lists.

    std::string clip{}; ///< The clip of the same sheet that each particle plays from its birth.

    double rate = 0;                   ///< How many are born in a second, at even times.
    AnyTime delay{};                   ///< When that begins.
    std::optional<AnyTime> duration{}; ///< For how long it goes on; by default, until the sprite is released.
    std::vector<Burst> bursts{};
    bool warm = false; ///< It begins as if its rate had been running for a long time.

    BirthArea area = BirthArea::point;
    Vec2 extent{};
    Vec2 offset{};

    RandomRange<AnyTime> life{std::chrono::seconds(1)};
    RandomRange<float> speed{}; ///< In pixels a second.
    RandomRange<float> direction{0, 2 * std::numbers::pi_v<float>};
    RandomRange<float> angle{}; ///< Of the picture, at birth.
    RandomRange<float> spin{};  ///< In radians a second.
    RandomRange<float> size{1}; ///< The scale of the picture.
    Vec2 gravity{}; ///< In pixels a second, each second. Its y is down the screen, however the sprite turns.
    float drag = 0; ///< Not negative. With 1, about two thirds of a particle's speed are lost in each second.

    /// Each of these three is a curve over a particle's life: values at even times from its birth to its death, joined
    /// by straight lines. They multiply its size, its colour and its opacity.
    std::vector<float> sizes{};
    std::vector<Color> colors{};
    std::vector<float> opacities{};

    bool fits_clip = false;    ///< One run of the clip takes a particle's whole life.
    bool faces_motion = false; ///< The right side of the picture points the way that it moves.
    bool follows = false;      ///< Its particles move with the sprite. Otherwise they stay where they were born.
    bool additive = false;     ///< They add light to what is below them.

    friend bool operator==(const Emitter&, const Emitter&) = default;
};

/// Emitters that play together, as one clip of a sheet. A later one is drawn over an earlier.
struct ParticleEffect {
    static constexpr std::size_t max_emitters = 16;
    static constexpr std::size_t max_particles = 4'194'304; ///< Its rates times its longest lives, plus its bursts.

    std::string name{};
    std::vector<Emitter> emitters{};
    friend bool operator==(const ParticleEffect&, const ParticleEffect&) = default;
};

/// A frame that has no pixels, and stands for a stretch of a particle effect.
struct EffectFrame {
    int effect = 0; ///< Its place in `Sheet::effects`.
    Time start{};
    Time end{};

    /// The time of the effect that is a `share` of the way through it, as in `FramePlace`.
    [[nodiscard]] Time at(double share) const noexcept {
        return start + to_time(std::chrono::duration<double, Time::period>(end - start) * share);
    }
};

} // namespace flipsheet
