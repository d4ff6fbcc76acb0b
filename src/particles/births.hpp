#pragma once

#include "particles/particle_loops.hpp"

// Which particles are alive at a moment of an effect. That follows from the moment and a seed, and from nothing else.
namespace flipsheet {

struct EffectMoment {
    Time time{};
    Time last_birth{}; ///< None is born after this.
    std::uint32_t seed = 0;
};

/// The living particles of an effect, emitter by emitter.
class LiveParticles {
public:
    /// Consecutive births of one burst or rate, from the oldest.
    struct Litter {
        std::size_t emitter;
        std::uint32_t first_number;
        std::size_t count;
        double oldest; ///< In seconds, as is the time between two.
        double interval;
        std::size_t end = 0; ///< Of those that are alive, among all that are.
    };

    void list(const BakedEffect& effect, const EffectMoment& moment);

    [[nodiscard]] std::size_t size() const noexcept { return litters_.empty() ? 0 : litters_.back().end; }
    [[nodiscard]] std::span<const Litter> litters() const noexcept { return litters_; }
    [[nodiscard]] ParticleArrays arrays() const noexcept { return {hashes_.data(), ages_.data(), steps_.data()}; }

private:
    void add_litters(const BakedEffect& effect, std::size_t emitter, const EffectMoment& moment);

    std::vector<Litter> litters_;
    WorkArray<std::uint32_t> hashes_;
    WorkArray<float> ages_;
    WorkArray<std::uint16_t> steps_;
};

} // namespace flipsheet
