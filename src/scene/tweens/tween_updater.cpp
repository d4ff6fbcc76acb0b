#include "scene/tweens/tween_updater.hpp"
#include "anim/curves.hpp"
#include "scene/tweens/sprite_tweens.hpp"

#include <cstring>
#include <numeric>

namespace flipsheet {
namespace {

/// Rows are moved this many at a time, so that their motions stay in the first cache from one loop to the next.
constexpr std::size_t block_rows = 256;

/// The shares of time of a block of rows, which become shares of the way.
struct Shares {
    alignas(64) std::array<float, block_rows> values;
    alignas(64) std::array<float, block_rows> divisors;
    std::array<Ease, block_rows> eases;

    /// Each named curve is one vector loop over all that have it. Any other is left to `ease_other(place, share)`.
    template <class Other> void ease(std::size_t count, Other ease_other) {
        std::transform(values.data(), values.data() + count, divisors.data(), values.data(), std::divides());
        if (eases[0] != segment_curve && std::memcmp(eases.data(), eases.data() + 1, count - 1) == 0) {
            return curve::apply(eases[0], {values.data(), count});
        }
        constexpr auto named = static_cast<std::size_t>(segment_curve);
        std::array<std::uint16_t, named + 2> ends{};
        std::array<std::uint16_t, block_rows> places; // NOLINT: written before it is read.
        for (const Ease each : std::span(eases).first(count)) {
            ++ends[static_cast<std::size_t>(each) + 1];
        }
        std::partial_sum(ends.begin(), ends.end(), ends.begin());
        std::array<float, block_rows>& sorted = divisors;
        for (std::size_t i = 0; i < count; ++i) {
            places[i] = ends[static_cast<std::size_t>(eases[i])]++;
            sorted[places[i]] = values[i];
        }
        for (std::size_t number = 1; number < named; ++number) {
            curve::apply(static_cast<Ease>(number), {sorted.data() + ends[number - 1], sorted.data() + ends[number]});
        }
        for (std::size_t i = 0; i < count; ++i) {
            values[i] = eases[i] != segment_curve ? sorted[places[i]] : ease_other(i, values[i]);
        }
    }
};

/// Moves one property of `count` rows of a chunk. `row_of(i)` gives each.
template <Property P, class RowOf>
void move_rows(SceneState& state, ChunkIndex index, std::size_t count, RowOf row_of) {
    SpriteStore& store = state.sprites.store();
    const TweenClock* const clocks = store.chunk(index).values(column::tween_clock);
    auto* const motions = store.chunk(index).values(column::motion<P>);
    Shares shares; // NOLINT: written before it is read.
    for (std::size_t i = 0; i < count; ++i) {
        prefetch_beyond(motions + row_of(i), 2048);
        Progress& progress = motions[row_of(i)].progress;
        shares.values[i] = progress.ticks_at(clocks[row_of(i)].time);
        shares.divisors[i] = progress.divisor;
        shares.eases[i] = progress.ease;
    }
    shares.ease(count, [&](std::size_t i, float share) {
        return eased_share(state.tweens[clocks[row_of(i)].list].segments[motions[row_of(i)].progress.segment], share);
    });

    const auto write_own = [&](std::size_t i) {
        write_property(state.sprites, Location::of(index, row_of(i)), P, motions[row_of(i)].value_at(shares.values[i]));
    };
    if constexpr (P == Property::letters) {
        for (std::size_t i = 0; i < count; ++i) {
            write_own(i);
        }
    } else {
        auto* const values = store.edit(column_of<P>(), index);
        const auto write_column = [&](std::size_t i) {
            assign_lanes<P>(values[row_of(i)], motions[row_of(i)].value_at(shares.values[i]));
        };
        store.mark(index, column_of<P>().changes);
        if (!store.chunk(index).may_have(flag::attached)) {
            for (std::size_t i = 0; i < count; ++i) {
                write_column(i);
            }
            return;
        }
        const Flags* const flags = store.chunk(index).values(column::flags);
        for (std::size_t i = 0; i < count; ++i) {
            (flags[row_of(i)] & flag::attached) != 0 ? write_own(i) : write_column(i);
        }
    }
}

} // namespace

void TweenUpdater::update(const AnimationSystem& animation, std::span<const GroupTime> groups, Endings& endings) {
    const SpriteStore& store = animation.store();
    events_.clear();
    waking_.clear();
    release_if_oversized(events_, store.size());
    release_if_oversized(waking_, store.size());
    if (animation.state.tweens.empty()) {
        return;
    }
    for_each_chunk_near(store, flag::tweened, [&](ChunkIndex index) {
        if (!store.chunk(index).may_have(flag::tweened)) {
            return;
        }
        Rows rows; // NOLINT: `run_clocks` writes it.
        run_clocks(store, index, groups, rows);
        for (std::uint32_t rest = rows.moved_by_any; rest != 0; rest &= rest - 1) {
            with_property(static_cast<Property>(std::countr_zero(rest)),
                          [&](auto constant) { move<decltype(constant)::value>(animation.state, index, rows); });
        }
    });
    for (const Location at : waking_) {
        wake(animation, at, SpriteTime(groups, store.chunk(at.chunk()), at.row()), endings);
    }
}

/// Finds the rows that only move on. It leaves the clocks of those that wake as they were.
void TweenUpdater::run_clocks(const SpriteStore& store, ChunkIndex index, std::span<const GroupTime> groups,
                              Rows& rows) {
    const Chunk& chunk = store.chunk(index);
    TweenClock* const clocks = chunk.values(column::tween_clock);
    const std::size_t tweened = store.rows_with(chunk, flag::tweened, flag::tweened).list(rows.running.data());
    std::size_t count = 0;
    std::uint32_t any = 0;
    std::uint32_t all = ~0U;
    // `ticks_for(row)` is negative for a row that does not run.
    const auto run = [&](auto ticks_for) {
        for (const std::uint16_t row : std::span(rows.running).first(tweened)) {
            TweenClock& clock = clocks[row];
            prefetch_beyond(&clock, 1024);
            if (const std::int64_t ticks = ticks_for(row); ticks >= 0 && clock.time + ticks < clock.wake) [[likely]] {
                clock.time += ticks;
                rows.running[count++] = row;
                any |= clock.moving;
                all &= clock.moving;
            } else if (ticks >= 0) {
                waking_.push_back(Location::of(index, row));
            }
        }
    };
    const auto own_ticks = [&](std::size_t row) {
        const SpriteTime time(groups, chunk, row);
        return time.runs(time.group.passed) ? time.own(time.group.passed).count() : std::int64_t{-1};
    };
    if (chunk.values(column::time_group) == nullptr && chunk.values(column::hold) == nullptr &&
        chunk.values(column::time_rate) == nullptr) {
        run([ticks = own_ticks(0)](std::size_t) { return ticks; });
    } else {
        run(own_ticks);
    }
    rows.count = count;
    rows.moved_by_any = any;
    rows.moved_by_all = all;
}

template <Property P> void TweenUpdater::move(SceneState& state, ChunkIndex index, const Rows& rows) {
    const Chunk& chunk = state.sprites.store().chunk(index);
    constexpr std::uint32_t bit = 1U << static_cast<unsigned>(P);
    RowNumbers some; // NOLINT: written before it is read.
    std::span<const std::uint16_t> moved = std::span(rows.running).first(rows.count);
    if ((rows.moved_by_all & bit) == 0) {
        const auto moves = [clocks = chunk.values(column::tween_clock)](std::size_t row) {
            return (clocks[row].moving & bit) != 0;
        };
        moved = {some.begin(), std::ranges::copy_if(moved, some.begin(), moves).out};
    }
    for (std::size_t first = 0; first < moved.size(); first += block_rows) {
        const std::span<const std::uint16_t> block = moved.subspan(first, std::min(block_rows, moved.size() - first));
        if (P <= Property::opacity && block.front() + block.size() - 1 == block.back()) {
            move_rows<P>(state, index, block.size(),
                         [start = std::size_t{block.front()}](std::size_t i) { return start + i; });
        } else {
            move_rows<P>(state, index, block.size(),
                         [numbers = block.data()](std::size_t i) { return std::size_t{numbers[i]}; });
        }
    }
}

void TweenUpdater::wake(const AnimationSystem& animation, Location at, const SpriteTime& time, Endings& endings) {
    SpriteStore& store = animation.store();
    SpriteTweens tweens(animation.state, at);
    tweens.pass(time.own(time.group.passed).count(), [&](const Track& track, Time own_time) {
        const Time when = time.outer(own_time);
        events_.push_back({store.id(at),
                           store.get(column::user, at),
                           {},
                           EventKind::tween_finished,
                           animation.content.names().text(track.name),
                           1,
                           when,
                           when,
                           {store.id(at), track.tween}});
        if (track.despawns) {
            endings.add(store, at, when, true);
            animation.make_due(at);
        }
    });
    tweens.done();
}

} // namespace flipsheet
