#include "scene/tweens/tween_updater.hpp"
#include "anim/curves.hpp"
#include "scene/tweens/sprite_tweens.hpp"

namespace flipsheet {
namespace {

/// Stands for the curve of a motion that `needs_segment`.
constexpr auto no_ease = static_cast<Ease>(255);

/// Neighbours often have the same curve, and each such run is one vector loop.
template <class Other> void ease_all(std::span<const Ease> eases, float* shares, Other ease_other) {
    const bool all_same = std::equal(eases.begin() + 1, eases.end(), eases.begin());
    for (std::size_t first = 0, end = 0; first < eases.size(); first = end) {
        for (end = all_same ? eases.size() : first + 1; end < eases.size() && eases[end] == eases[first];) {
            ++end;
        }
        if (eases[first] != no_ease) {
            curve::apply(eases[first], {shares + first, end - first});
            continue;
        }
        for (std::size_t i = first; i < end; ++i) {
            shares[i] = ease_other(i);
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
            if (const double ticks = ticks_for(row); ticks >= 0 && clock.time + ticks < clock.wake) [[likely]] {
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
        return time.runs(time.group.passed) ? static_cast<double>(time.own(time.group.passed).count()) : -1.0;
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
    SpriteStore& store = state.sprites.store();
    const Chunk& chunk = store.chunk(index);
    const TweenClock* const clocks = chunk.values(column::tween_clock);
    auto* const motions = chunk.values(column::motion<P>);
    constexpr std::uint32_t bit = 1U << static_cast<unsigned>(P);
    RowNumbers some;                                  // NOLINT: this and the next two are written before they are read.
    std::array<Ease, chunk_rows> eases;               // NOLINT
    alignas(64) std::array<float, chunk_rows> shares; // NOLINT
    std::span<const std::uint16_t> moved = std::span(rows.running).first(rows.count);
    if ((rows.moved_by_all & bit) == 0) {
        moved = {some.begin(), std::ranges::copy_if(moved, some.begin(), [clocks](std::size_t row) {
                                   return (clocks[row].moving & bit) != 0;
                               }).out};
    }
    for (std::size_t i = 0; i < moved.size(); ++i) {
        auto& motion = motions[moved[i]];
        shares[i] = motion.share_at(clocks[moved[i]].time);
        eases[i] = motion.needs_segment ? no_ease : motion.ease;
    }
    ease_all(std::span(eases).first(moved.size()), shares.data(), [&](std::size_t i) {
        return eased_share(state.tweens[clocks[moved[i]].list].segments[motions[moved[i]].segment], shares[i]);
    });

    const auto write_own = [&](std::size_t i) {
        write_property(state.sprites, Location::of(index, moved[i]), P, motions[moved[i]].value_at(shares[i]));
    };
    if constexpr (P == Property::letters) {
        for (std::size_t i = 0; i < moved.size(); ++i) {
            write_own(i);
        }
    } else {
        auto* const values = store.edit(column_of<P>(), index);
        const Flags* const flags = chunk.may_have(flag::attached) ? chunk.values(column::flags) : nullptr;
        store.mark(index, column_of<P>().changes);
        for (std::size_t i = 0; i < moved.size(); ++i) {
            if (flags != nullptr && (flags[moved[i]] & flag::attached) != 0) [[unlikely]] {
                write_own(i);
            } else {
                assign_lanes<P>(values[moved[i]], motions[moved[i]].value_at(shares[i]));
            }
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
