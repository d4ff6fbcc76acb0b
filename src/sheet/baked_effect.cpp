#include "sheet/baked_effect.hpp"
#include "core/concat.hpp"
#include "core/files.hpp"
#include "math/affine.hpp"
#include "math/even_curve.hpp"
#include "math/rect.hpp"

#include <flipsheet/core/error.hpp>

namespace flipsheet {
namespace {

bool is_endless(const Emitter& emitter) noexcept { return emitter.rate > 0 && !emitter.duration; }

void fill_tables(BakedEmitter& baked, const Clip& clip) {
    const Emitter& desc = baked.desc;
    const Time played = desc.fits_clip ? clip.length() : Time{desc.life.high};
    for (std::size_t step = 0; step < BakedEmitter::steps; ++step) {
        const float share = static_cast<float>(step) / BakedEmitter::steps;
        const auto channel = [&](std::uint8_t Color::*member, float factor) {
            const float value = curve_at(desc.colors, share, [member](Color color) { return color.*member / 255.0F; });
            return static_cast<std::uint8_t>(std::floor(value * factor * 255 + 0.5F));
        };
        baked.sizes[step] = curve_at(desc.sizes, share, std::identity());
        baked.tints[step] = {channel(&Color::r, 1), channel(&Color::g, 1), channel(&Color::b, 1),
                             channel(&Color::a, curve_at(desc.opacities, share, std::identity()))};
        const Time age = to_time(std::chrono::duration<double, Time::period>(played) * share);
        baked.frames[step] = static_cast<std::uint32_t>(frame_at(clip, age));
    }
}

/// Around the unit vectors of a range of directions.
Bounds around_directions(RandomRange<float> range) noexcept {
    constexpr float quarter = std::numbers::pi_v<float> / 2;
    const auto [low, high] = std::minmax(range.low, range.high);
    Bounds all = around_all(std::array{turning_by(low).x, turning_by(high).x});
    for (int i = 0; i < 4; ++i) {
        const Vec2 axis = turning_by(std::min((std::ceil(low / quarter) + static_cast<float>(i)) * quarter, high)).x;
        all = around_both(all, {axis, axis});
    }
    return all;
}

/// Makes the effect's measurements hold those of an emitter.
void measure_emitter(const BakedEmitter& baked, BakedEffect& effect) noexcept {
    const Emitter& desc = baked.desc;
    const auto most_of = [](RandomRange<float> range) { return std::max(std::abs(range.low), std::abs(range.high)); };
    const Flight flight = Flight::of(static_cast<float>(seconds_of(desc.life.high)), desc.drag);
    const auto [low, high] = around_directions(desc.direction);
    const float slowest = desc.speed.low * flight.coast;
    const float fastest = desc.speed.high * flight.coast;
    const Bounds coasting =
        around_all(std::array{Vec2{}, low * slowest, low * fastest, high * slowest, high * fastest});
    const Bounds falling = around_all(std::array{Vec2{}, desc.gravity * flight.fall});
    const Vec2 half =
        desc.area == BirthArea::point ? Vec2{} : Vec2{std::abs(desc.extent.x), std::abs(desc.extent.y)} * 0.5F;
    effect.bounds = around_both(
        effect.bounds, widened(shifted({coasting.low + falling.low, coasting.high + falling.high}, desc.offset), half));
    effect.reach =
        std::max(effect.reach, length_of(desc.offset) + length_of(half) + most_of(desc.speed) * flight.coast +
                                   length_of(desc.gravity) * flight.fall);
    for (const float size : baked.sizes) {
        effect.largest = std::max(effect.largest, std::abs(size) * most_of(desc.size));
    }
}

/// Makes the effect's lead, cycle and tail long enough for an emitter.
void make_time_for(const Emitter& desc, BakedEffect& effect) {
    const Time life = desc.life.high;
    for (const Burst& burst : desc.bursts) {
        effect.lead = std::max(effect.lead, burst.time + life);
    }
    if (desc.rate > 0) {
        effect.lead = std::max(effect.lead, desc.delay + desc.duration.value_or(AnyTime{}) + life);
    }
    if (is_endless(desc)) {
        // In whole seconds, so that a whole rate is exact. It has enough particles that their return is not noticed.
        const double seconds = std::ceil(std::max({2.0, 2 * seconds_of(life), 16 / desc.rate}));
        effect.cycle = std::max(effect.cycle, to_time(std::chrono::duration<double>(seconds)));
    }
    effect.tail = std::max(effect.tail, life);
    effect.longest_stay = std::max(effect.longest_stay, desc.follows ? Time{} : life);
}

std::size_t most_particles_of(const Emitter& desc) noexcept {
    const double emitting = seconds_of(desc.life.high);
    double count = std::ceil(desc.rate *
                             (desc.duration && !desc.warm ? std::min(emitting, seconds_of(*desc.duration)) : emitting));
    for (const Burst& burst : desc.bursts) {
        count += burst.count;
    }
    return static_cast<std::size_t>(std::min<double>(count, ParticleEffect::max_particles + 1));
}

} // namespace

BakedEffect::BakedEffect(const ParticleEffect& effect, const Sheet& sheet) {
    if (effect.emitters.empty() || effect.emitters.size() > ParticleEffect::max_emitters) {
        throw Error(effect.emitters.empty() ? ErrorCode::invalid_argument : ErrorCode::over_limit,
                    "it must have from 1 to 16 emitters");
    }
    for (const Emitter& desc : effect.emitters) {
        at_place(concat("emitter ", emitters.size() + 1), [&] {
            check_emitter(desc);
            const Clip& clip = sheet.clip(desc.clip);
            if (!std::ranges::all_of(clip.desc().frames, [&](int frame) { return sheet.is_picture(frame); })) {
                throw Error(
                    ErrorCode::invalid_argument,
                    concat("clip '", desc.clip, "' is a skeleton's or an effect's, which no particle can play"));
            }
            fill_tables(emitters.emplace_back(BakedEmitter{desc}), clip);
        });
        measure_emitter(emitters.back(), *this);
        std::ranges::unique_copy(emitters.back().frames, std::back_inserter(pictures));
        make_time_for(desc, *this);
        most_particles += most_particles_of(desc);
    }
    if (most_particles > ParticleEffect::max_particles) {
        throw Error(ErrorCode::over_limit,
                    "its rates, lives and bursts give more than the limit of 4,194,304 particles");
    }
    std::ranges::sort(pictures);
    pictures.erase(std::unique(pictures.begin(), pictures.end()), pictures.end());
    tail = cycle > Time::zero() ? tail : Time{};
    for (BakedEmitter& emitter : emitters) {
        emitter.per_cycle = is_endless(emitter.desc) ? std::llround(emitter.desc.rate * seconds_of(cycle)) : 0;
    }
}

std::pair<std::vector<EffectFrame>, std::optional<IndexRange>> BakedEffect::frames(int place) const {
    constexpr Time usual = std::chrono::milliseconds(100);
    constexpr std::int64_t most_in_a_part = 100;
    std::vector<EffectFrame> all;
    const auto add_part = [&](Time start, Time length) {
        const Time each = usual * ((length - Time{1}) / (usual * most_in_a_part) + 1);
        const auto first = static_cast<int>(all.size());
        for (Time done{}; done < length; done += each) {
            all.push_back({place, start + done, start + std::min(done + each, length)});
        }
        return IndexRange{first, static_cast<int>(all.size()) - 1};
    };
    add_part({}, lead);
    const IndexRange loop = add_part(lead, cycle);
    add_part(lead + cycle, tail);
    return {std::move(all), cycle > Time::zero() ? std::optional(loop) : std::nullopt};
}

} // namespace flipsheet
