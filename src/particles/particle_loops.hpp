#pragma once

#include "core/memory.hpp"
#include "math/affine.hpp"
#include "sheet/baked_effect.hpp"

namespace flipsheet {

/// Particles are worked out up to so many at a time.
inline constexpr std::size_t particles_in_a_block = 512;

/// Consecutive births of one emitter, of which some may have died. Times are in seconds.
struct Births {
    std::uint32_t first_number; ///< With the emitter's seed added.
    std::size_t count;
    float oldest;
    float interval;
    RandomRange<float> life;
};

/// Where the values of some particles are, or are to go.
struct ParticleArrays {
    std::uint32_t* hashes; ///< All that a particle chooses at random follows from this.
    float* ages;           ///< In seconds.
    std::uint16_t* steps;  ///< The share of its life that it has lived, in steps of `BakedEmitter`'s tables.

    [[nodiscard]] ParticleArrays from(std::size_t first) const noexcept {
        return {hashes + first, ages + first, steps + first};
    }
};

/// Where a sprite was when a particle of some age was born.
struct Birthplace {
    float age = 0;
    Affine placement{};
    Vec2 gravity{}; ///< In the world.
};

/// Some living particles of one emitter, which were born while their sprite went evenly from one place to another.
struct ParticleBlock {
    const BakedEmitter* baked;
    ParticleArrays particles;
    std::size_t count;
    Birthplace older;
    Birthplace newer;
};

/// The loops over a block of particles. They are plain code, which is compiled once for each kind of processor.
struct ParticleLoops {
    /// Writes those that are alive, and returns how many. There is room for all.
    std::size_t (*list_living)(const Births& births, ParticleArrays out);
    void (*positions)(const ParticleBlock& block, Vec2* out);
    /// `down` is what a pixel of art further down adds to y.
    void (*matrices)(const ParticleBlock& block, float down, Mat2* out);
    void (*frames)(const ParticleBlock& block, std::uint32_t* out);
};

const ParticleLoops& particle_loops() noexcept;
extern const ParticleLoops vector_particle_loops; ///< Only where Highway is.

constexpr std::uint32_t scrambled(std::uint32_t bits) noexcept {
    bits = (bits ^ bits >> 16U) * 0x7FEB352DU;
    bits = (bits ^ bits >> 15U) * 0x846CA68BU;
    return bits ^ bits >> 16U;
}

/// What a particle chooses at random. Each value multiplies its hash, so that its choices differ.
enum class Choice : std::uint32_t {
    life = 1,
    speed = 0x9E3779B1,
    direction = 0x85EBCA77,
    angle = 0xC2B2AE3D,
    spin = 0x27D4EB2F,
    size = 0x165667B1,
    across = 0xD3A2646D,
    along = 0xFD7046C5,
};

/// From the low end of a range up to, but not including, the high end.
constexpr float chosen(std::uint32_t hash, Choice what, RandomRange<float> range = {0, 1}) noexcept {
    const auto steps = static_cast<float>(static_cast<std::int32_t>(hash * static_cast<std::uint32_t>(what) >> 8U));
    return range.low + (range.high - range.low) * 0x1p-24F * steps;
}

/// Half of an angle, after whole turns are taken off: within a quarter turn of 0.
inline float half_angle(float radians) noexcept {
    constexpr float pi = std::numbers::pi_v<float>;
    const float turns = radians * (1 / (2 * pi));
    return (turns - static_cast<float>(static_cast<std::int32_t>(turns + std::copysign(0.5F, turns)))) * pi;
}

/// The unit vector that is twice a `half_angle` from the x axis. Unlike `turn_of` it has no branch or table, so a loop
/// of it becomes vector code. It is right to within 0.00002.
inline Vec2 towards_twice(float x) noexcept {
    const float u = x * x;
    const float v = u * u;
    const float half_sin = x * ((0.99999660F - u * 0.16664824F) + v * (0.00830629F - u * 0.00018363F));
    const float half_cos = (0.99999330F - u * 0.49991244F) + v * (0.04148769F - u * 0.00127121F);
    return {1 - 2 * half_sin * half_sin, 2 * half_sin * half_cos};
}

} // namespace flipsheet
