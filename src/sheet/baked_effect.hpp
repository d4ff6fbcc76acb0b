#pragma once

#include "anim/curves.hpp"

#include <flipsheet/sheet/sheet.hpp>

namespace flipsheet {

constexpr double seconds_of(Time time) noexcept { return std::chrono::duration<double>(time).count(); }

/// Under a drag, a particle of some age has moved by its first velocity times `coast`, plus its gravity times `fall`.
struct Flight {
    float coast;
    float fall;

    static Flight without_drag(float age) noexcept { return {age, age * age / 2}; }
    static Flight of(float age, float drag) noexcept {
        const float x = age * drag;
        const float near = 1.0F / 2 - x * (1.0F / 6 - x * (1.0F / 24 - x * (1.0F / 120 - x * (1.0F / 720))));
        const float inverse = 1 / std::max(x, 0.25F);
        const float far = (1 - curve::power_of_two(std::max(x * -std::numbers::log2e_v<float>, -60.0F))) * inverse;
        // The closed form loses its digits near 0, so a series stands in there.
        return {age * (x < 0.25F ? 1 - x * near : far), age * age * (x < 0.25F ? near : (1 - far) * inverse)};
    }
};

/// An emitter in the form in which its particles are worked out.
struct BakedEmitter {
    static constexpr std::size_t steps = 1024; ///< Of each table.

    Emitter desc;
    std::int64_t per_cycle = 0; ///< How many are born in the effect's cycle, if its rate runs without end; or else 0.
    /// By the share of a life. Unless the emitter `fits_clip`, `frames` go by the share of the longest life.
    std::array<float, steps> sizes{};
    std::array<Color, steps> tints{};
    std::array<std::uint32_t, steps> frames{};
};

/// A particle effect, laid out in time.
///
/// One with a rate that has no end is a lead, in which it fills up and all else dies; a cycle, in which the same
/// particles are born each time; and a tail, in which none is born. Any other is only a lead.
struct BakedEffect {
    /// Throws `Error` as `Sheet::add_effect` does.
    BakedEffect(const ParticleEffect& effect, const Sheet& sheet);
    static const BakedEffect& of(const Sheet& sheet, const EffectFrame& frame) noexcept {
        return *sheet.effects_.baked[static_cast<std::size_t>(frame.effect)];
    }

    std::vector<BakedEmitter> emitters;
    Time lead{};
    Time cycle{};
    Time tail{};
    std::size_t most_particles = 0;
    Time longest_stay{}; ///< The longest life of a particle that does not follow its sprite.
    Bounds bounds{};     ///< It holds the pivots of all the particles of a sprite that is upright and never moves.
    float reach = 0;     ///< No pivot is further from where the sprite was at its birth, however that was turned.
    std::vector<std::uint32_t> pictures; ///< The frames that its particles show, in order.
    float largest = 0;                   ///< No picture is scaled by more.

    /// Its frames, for an effect that has that place in its sheet, and the part of them that repeats.
    [[nodiscard]] std::pair<std::vector<EffectFrame>, std::optional<IndexRange>> frames(int place) const;
};

/// Throws `Error` if a value is out of range.
void check_emitter(const Emitter& emitter);

} // namespace flipsheet
