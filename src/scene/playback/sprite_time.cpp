#include "scene/playback/sprite_time.hpp"

namespace flipsheet {
namespace {

/// Sets the columns that an update reads.
void run_at(SceneState& state, Location at, OwnTime time) {
    SpriteStore& store = state.sprites.store();
    const auto group = static_cast<std::uint8_t>(time.group);
    if (countdown::runs(store.get(column::countdown, at))) { // It stays as fresh as it is.
        store.cell(column::animation, at).fresh_at +=
            state.updates[group] - state.updates[store.get(column::time_group, at)];
    }
    store.set(column::time_group, at, group);
    if (store.set(column::time_rate, at, static_cast<std::uint64_t>(time.scale.raw()))) {
        std::uint32_t& fraction = store.edit(column::time_fraction, at);
        fraction = time.scale == Speed{} ? 0 : fraction;
    }
}

OwnTime running_time_of(const SpriteStore& store, Location at) noexcept {
    return {Speed::from_raw(static_cast<std::int64_t>(store.get(column::time_rate, at))),
            store.get(column::time_group, at)};
}

} // namespace

void pass_sprite_times(const SpriteStore& store, std::span<const GroupTime> groups) {
    constexpr Flags timed = flag::animated | flag::tweened;
    for_each_chunk_near(store, timed | flag::held, [&](ChunkIndex index) {
        const Chunk& chunk = store.chunk(index);
        const auto passed = [&](std::size_t row) { return groups[chunk.get(column::time_group, row)].passed.count(); };
        std::int64_t* const holds = chunk.values(column::hold);
        std::uint32_t* const fractions = chunk.values(column::time_fraction);
        for (std::size_t row = 0; fractions != nullptr && row < chunk.count; ++row) {
            const std::int64_t ran = (chunk.flags(row) & timed) != 0 ? passed(row) - chunk.get(column::hold, row) : 0;
            fractions[row] += static_cast<std::uint32_t>(static_cast<std::uint64_t>(std::max<std::int64_t>(ran, 0)) *
                                                         chunk.get(column::time_rate, row));
        }
        for (std::size_t row = 0; holds != nullptr && row < chunk.count; ++row) {
            if (holds[row] != 0) [[unlikely]] {
                holds[row] = std::max<std::int64_t>(holds[row] - passed(row), 0);
            }
        }
    });
}

void set_hold(SpriteStore& store, Location at, Time hold) {
    store.set(column::hold, at, hold.count());
    store.set_flags(at, flag::held, flag::held);
}

OwnTime own_time_of(const SpriteStore& store, Location at) noexcept {
    return inherits(store, at, Inherit::time) ? store.get(column::own_time, at) : running_time_of(store, at);
}

void set_own_time(SceneState& state, Location at, OwnTime own) {
    Sprites& sprites = state.sprites;
    SpriteStore& store = sprites.store();
    inherits(store, at, Inherit::time) ? static_cast<void>(store.set(column::own_time, at, own))
                                       : run_at(state, at, own);
    if (store.has(at, flag::has_children)) {
        follow_parents_time(state, sprites.subtree(at, Inherit::time));
    } else {
        follow_parents_time(state, std::array{store.slot(at)});
    }
}

void keep_own_time(SpriteStore& store, Location at) { store.set(column::own_time, at, running_time_of(store, at)); }

void follow_parents_time(SceneState& state, std::span<const Slot> sprites) {
    SpriteStore& store = state.sprites.store();
    for (const Slot slot : sprites) {
        const Location at = store.location(slot);
        if (inherits(store, at, Inherit::time)) {
            const OwnTime own = store.get(column::own_time, at);
            const OwnTime parent = running_time_of(store, parent_of(store, at));
            std::uint32_t dropped = 0;
            const std::int64_t product =
                fixed::scale(own.scale.raw(), static_cast<std::uint64_t>(parent.scale.raw()), dropped);
            run_at(state, at,
                   {Speed::from_raw(std::min(product, Speed::limit)), own.group != 0 ? own.group : parent.group});
        }
        start_clock_of_shape(state, at);
    }
}

void start_clock_of_shape(SceneState& state, Location at) {
    const SpriteStore& store = state.sprites.store();
    if (store.has(at, flag::shaped) && store.shapes()[store.cell(column::shape, at)].shape->is_timed()) {
        state.use_shared_clock(store.get(column::time_group, at));
    }
}

void forget_time_if_idle(SpriteStore& store, Location at) {
    if (!store.has(at, flag::animated | flag::tweened)) {
        store.set(column::time_fraction, at, 0);
    }
}

void Endings::add(SpriteStore& store, Location at, Time when, bool matters) {
    sprites_.push_back(store.id(at));
    if (const Time known{store.get(column::end_time, at)}; matters && (known < Time::zero() || when < known)) {
        store.set(column::end_time, at, when.count());
        any_ = true;
    }
}

Time Endings::end_of(const SpriteStore& store, Location at) const noexcept {
    Time soonest = max_time;
    for (; any_ && at; at = parent_of(store, at)) {
        const Time end{store.get(column::end_time, at)};
        soonest = end >= Time::zero() ? std::min(soonest, end) : soonest;
    }
    return soonest;
}

void Endings::restart(std::size_t scene_size) {
    sprites_.clear();
    release_if_oversized(sprites_, scene_size);
    any_ = false;
}

} // namespace flipsheet
