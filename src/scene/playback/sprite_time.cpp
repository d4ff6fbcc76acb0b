#include "scene/playback/sprite_time.hpp"

namespace flipsheet {

void pass_sprite_times(const SpriteStore& store, std::span<const GroupTime> groups) {
    constexpr Flags timed = flag::animated | flag::tweened;
    for_each_chunk_near(store, timed, [&](ChunkIndex index) {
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

void forget_time_if_idle(SpriteStore& store, Location at) {
    if (!store.has(at, flag::animated | flag::tweened)) {
        store.set(column::hold, at, 0);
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
