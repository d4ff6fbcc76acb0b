#include "particles/births.hpp"

#include <cmath>

namespace flipsheet {

void LiveParticles::add_litters(const BakedEffect& effect, std::size_t emitter, const EffectMoment& moment) {
    const BakedEmitter& baked = effect.emitters[emitter];
    const Emitter& desc = baked.desc;
    const Time life = desc.life.high;
    std::uint32_t number = 1U << 31U; // Apart from those of the rate.
    for (const Burst& burst : desc.bursts) {
        if (burst.time <= moment.last_birth && moment.time - burst.time < life) {
            litters_.push_back(
                {emitter, number, static_cast<std::size_t>(burst.count), seconds_of(moment.time - burst.time), 0});
        }
        number += static_cast<std::uint32_t>(burst.count);
    }
    if (desc.rate == 0 || moment.last_birth < desc.delay) {
        return;
    }
    // Birth k is k intervals after the delay. Those of a warm start have negative numbers.
    const std::int64_t period = baked.per_cycle;
    const double rate = period > 0 ? static_cast<double>(period) / seconds_of(effect.cycle) : desc.rate;
    const auto births_by = [&](Time time) {
        return static_cast<double>((time - desc.delay).count()) * rate / Time::period::den;
    };
    auto first = static_cast<std::int64_t>(std::floor(births_by(moment.time - life))) + 1;
    first = desc.warm ? first : std::max<std::int64_t>(first, 0);
    auto end = static_cast<std::int64_t>(std::floor(births_by(moment.last_birth))) + 1;
    if (desc.duration) {
        end = std::min(end, static_cast<std::int64_t>(std::ceil(births_by(desc.delay + *desc.duration))));
    }
    while (first < end) {
        const std::int64_t in_cycle = period > 0 ? (first % period + period) % period : first;
        const std::int64_t count = period > 0 ? std::min(end - first, period - in_cycle) : end - first;
        litters_.push_back({emitter, static_cast<std::uint32_t>(in_cycle), static_cast<std::size_t>(count),
                            (births_by(moment.time) - static_cast<double>(first)) / rate, 1 / rate});
        first += count;
    }
}

void LiveParticles::list(const BakedEffect& effect, const EffectMoment& moment) {
    litters_.clear();
    for (std::size_t emitter = 0; emitter < effect.emitters.size(); ++emitter) {
        add_litters(effect, emitter, moment);
    }
    std::size_t room = 0;
    std::ranges::for_each(litters_, [&room](const Litter& litter) { room += litter.count; });
    room = std::max(room, effect.most_particles); // So that it is allocated once.
    const auto fit = [room](auto& array) {
        array.release_if_oversized(room);
        array.room_for(room);
    };
    fit(hashes_);
    fit(ages_);
    fit(steps_);
    std::size_t size = 0;
    for (Litter& litter : litters_) {
        const RandomRange<AnyTime> life = effect.emitters[litter.emitter].desc.life;
        const std::uint32_t seed = scrambled(scrambled(moment.seed) + static_cast<std::uint32_t>(litter.emitter));
        for (std::size_t first = 0; first < litter.count; first += particles_in_a_block) {
            size += particle_loops().list_living(
                {seed + litter.first_number + static_cast<std::uint32_t>(first),
                 std::min(particles_in_a_block, litter.count - first),
                 static_cast<float>(litter.oldest - static_cast<double>(first) * litter.interval),
                 static_cast<float>(litter.interval),
                 {static_cast<float>(seconds_of(life.low)), static_cast<float>(seconds_of(life.high))}},
                arrays().from(size));
        }
        litter.end = size;
    }
}

} // namespace flipsheet
