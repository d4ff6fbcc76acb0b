#include "particles/emitter_shape.hpp"
#include "scene/playback/animation_system.hpp"

namespace flipsheet {
namespace {

/// Null unless the sprite shows an effect frame.
const BakedEffect* effect_of(const ShapeContext& sprite) noexcept {
    const EffectFrame* const frame = sprite.art.sheet->effect_frame(static_cast<int>(sprite.frame));
    return frame != nullptr ? &BakedEffect::of(*sprite.art.sheet, *frame) : nullptr;
}

/// How many seconds of the sprite's own time a second of its clip takes.
double pace_of(const ShapeContext& sprite) noexcept {
    const std::uint64_t rate = sprite.store.get(column::rate, sprite.at);
    return rate > 0 ? static_cast<double>(Speed::one) / static_cast<double>(rate) : 1;
}

/// For a sprite that shows a frame of that effect.
EffectMoment moment_of(const ShapeContext& sprite, const BakedEffect& effect) noexcept {
    const SpriteStore& store = sprite.store;
    FramePlace place{static_cast<int>(sprite.frame), store.get(column::still_share, sprite.at)};
    if (store.has(sprite.at, flag::animated)) {
        const AnimationSystem& animation = *store.surroundings().animation;
        const Playback playback = animation.read(sprite.at);
        place = place_at(animation.resolve(sprite.at, playback.clip).clip(), playback.playhead);
    }
    const EffectFrame* const frame = sprite.art.sheet->effect_frame(place.frame);
    const Time time = frame != nullptr ? frame->at(place.share) : Time{};
    const SpriteId id = store.id(sprite.at);
    const std::uint32_t seed = id.index ^ std::rotl(id.generation, 21);
    const Time tail_start = effect.lead + effect.cycle;
    if (time < tail_start) {
        return {time, time, seed};
    }
    const Time released{store.get(column::released_at, sprite.at)};
    const Time last_birth = released >= Time::zero() ? std::min(released, tail_start) : tail_start;
    return {last_birth + (time - tail_start), last_birth, seed};
}

} // namespace

const ShapeKind EmitterShape::kind{
    .tag = "EMIT",
    .make = make_shape<EmitterShape>,
    .is_fluid = true,
    .keeps_path = true,
    .is_for = [](const Sheet& sheet) { return !sheet.effects().empty(); },
    .is_for_frame = [](const Sheet& sheet, int frame) { return sheet.effect_frame(frame) != nullptr; }};

ShapeFacts EmitterShape::lay_out(const ShapeContext& sprite) {
    const BakedEffect* const effect = effect_of(sprite);
    if (effect == nullptr) {
        return {};
    }
    float picture = 0;
    for (const std::uint32_t frame : effect->pictures) {
        picture = std::max(picture, effect->largest * sprite.art.radii[frame]);
    }
    const float reach = effect->reach + picture;
    const Bounds extent{{-reach, -reach}, {reach, reach}};
    ShapeFacts facts{.layout = {.bounds = widened(effect->bounds, {picture, picture}), .extent = extent},
                     .is_large = effect->most_particles > most_parts_of_a_small_shape,
                     .has_phases = true};
    for (const Path::Point& point : path.points()) {
        const Bounds there = point.placement.apply(extent).bounds();
        facts.left_behind = around_both(facts.left_behind.value_or(there), there);
    }
    return facts;
}

std::uint64_t EmitterShape::phase(const ShapeContext& sprite) const {
    const EffectMoment moment = moment_of(sprite, *effect_of(sprite));
    std::uint64_t hash = std::bit_cast<std::uint64_t>(pace_of(sprite));
    for (const Time time : {moment.time, moment.last_birth, path.now()}) {
        hash = (hash ^ hash >> 29U ^ static_cast<std::uint64_t>(time.count())) * 0x9E3779B97F4A7C15U + 1;
    }
    return hash;
}

const Swarm* EmitterShape::swarm(const ShapeContext& sprite) const {
    const BakedEffect* const effect = effect_of(sprite);
    if (effect != nullptr) {
        swarm_.set(*effect, moment_of(sprite, *effect), path, pace_of(sprite));
    }
    return effect != nullptr ? &swarm_ : nullptr;
}

Time EmitterShape::memory(const ShapeContext& sprite) const noexcept {
    const BakedEffect* const effect = effect_of(sprite);
    return effect != nullptr
               ? to_time(std::chrono::duration<double>(seconds_of(effect->longest_stay) * pace_of(sprite)))
               : Time{};
}

} // namespace flipsheet
