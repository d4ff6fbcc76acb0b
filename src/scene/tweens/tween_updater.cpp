#include "scene/tweens/tween_updater.hpp"
#include "anim/curves.hpp"
#include "scene/tweens/sprite_tweens.hpp"

#include <cstring>
#include <numeric>

namespace flipsheet {
namespace {

/// A value for each of some rows of a chunk.
template <class Value> using ForRows = std::array<Value, chunk_rows>;

/// The places of the first so many of some numbers that are 1. The rest are 0.
RowMask places_of_ones(ForRows<Flags>& numbers, std::size_t count) noexcept {
    RowMask places;
    std::fill_n(numbers.begin() + static_cast<std::ptrdiff_t>(count), (0 - count) % 16, 0);
    sprite_kernels().match_flags(numbers.data(), count, 1, 1, places.bytes());
    return places;
}

/// Writes each row's share of its curve's time, and its easing.
template <class AnyMotion>
void find_shares(const RowList& rows, const double* times, Progress* progress, const AnyMotion* motions, float* shares,
                 Ease* eases) noexcept {
    rows.gather(eases, [=](std::size_t row) { // This loop waits for both columns at once.
        prefetch(progress + row);
        prefetch_beyond(motions + row, 2048);
        return motions[row].gait.ease;
    });
    ForRows<Flags> are_at_ends; // NOLINT: written before it is read.
    rows.for_each([=, &are_at_ends](std::size_t i, std::size_t row) {
        shares[i] = progress[row].share_at(times[row]);
        are_at_ends[i] = static_cast<Flags>(shares[i] <= 0) | static_cast<Flags>(shares[i] >= 1);
    });
    places_of_ones(are_at_ends, rows.size()).for_each([&](std::size_t i) {
        progress[rows[i]].move_on(times[rows[i]], motions[rows[i]].gait.yoyo);
        shares[i] = progress[rows[i]].share_at(times[rows[i]]);
    });
}

/// Turns shares of time into shares of the way. Each named curve is one vector loop over all the rows that have it.
void ease_shares(const SceneState& state, const Chunk& chunk, const RowList& rows, const Strided<const Gait>& gaits,
                 const ForRows<Ease>& eases, float* shares) {
    const std::size_t count = rows.size();
    if (eases[0] != segment_curve && std::memcmp(eases.data(), eases.data() + 1, count - 1) == 0) {
        return curve::apply(eases[0], {shares, count});
    }
    constexpr auto named = static_cast<std::size_t>(segment_curve);
    std::array<std::uint32_t, named + 2> ends{};
    for (const Ease each : std::span(eases).first(count)) {
        ++ends[static_cast<std::size_t>(each) + 1];
    }
    std::partial_sum(ends.begin(), ends.end(), ends.begin());
    ForRows<float> sorted;          // NOLINT: written before it is read.
    ForRows<std::uint32_t> sources; // NOLINT
    for (std::uint32_t i = 0; i < count; ++i) {
        const std::uint32_t place = ends[static_cast<std::size_t>(eases[i])]++;
        sorted[place] = shares[i];
        sources[place] = i;
    }
    for (std::size_t number = 1; number < named; ++number) {
        curve::apply(static_cast<Ease>(number), {sorted.data() + ends[number - 1], sorted.data() + ends[number]});
    }
    for (std::size_t place = ends[named - 1]; place < count; ++place) {
        const std::size_t row = rows[sources[place]];
        const TweenList& list = state.tweens[chunk.values(column::tween_clock)[row].list];
        sorted[place] = eased_share(list.segments[gaits[row].segment], sorted[place]);
    }
    for (std::size_t place = 0; place < count; ++place) {
        shares[sources[place]] = sorted[place];
    }
}

/// Moves one property of some rows of a chunk. With `set_by_game` it moves none, and adds to that the rows whose value
/// is not that of their motion.
template <class P> void move_rows(SceneState& state, ChunkIndex index, const RowList& rows, RowMask* set_by_game) {
    SpriteStore& store = state.sprites.store();
    const Chunk& chunk = store.chunk(index);
    const auto* const motions = chunk.values(column::motion<P>);
    const Strided<const Gait> gaits(&motions->gait, chunk.count, sizeof *motions);
    alignas(64) ForRows<float> shares; // NOLINT: written before it is read.
    ForRows<Ease> eases;               // NOLINT
    find_shares(rows, chunk.values(column::tween_time), chunk.values(column::progress<P>), motions, shares.data(),
                eases.data());
    ease_shares(state, chunk, rows, gaits, eases, shares.data());

    if (set_by_game == nullptr && !state.sprites.needs_notes(index, P::changes)) {
        auto* const values = store.edit(own_column<P>, index);
        store.mark(index, P::changes);
        return rows.for_each([=, &shares](std::size_t i, std::size_t row) {
            assign_lanes<P>(values[row], motions[row].value_at(shares[i]));
        });
    }
    for (std::size_t i = 0; i < rows.size(); ++i) {
        const Location at = Location::of(index, rows[i]);
        const Lanes value = motions[at.row()].value_at(shares[i]);
        set_by_game == nullptr
            ? set_lanes<P>(state.sprites, at, value)
            : set_by_game->set(at.row(), with_lanes<P>(store, at, value) != store.get(own_column<P>, at));
    }
}

/// Does that for each property that any of some tweened rows moves.
void move_all(SceneState& state, ChunkIndex index, const RowMask& tweened, RowMask* set_by_game) {
    const Chunk& chunk = state.sprites.store().chunk(index);
    const std::uint32_t* const moving = chunk.values(column::moving);
    const RowList all(tweened, chunk.count);
    std::uint32_t by_any = 0;
    std::uint32_t by_all = ~0U;
    all.for_each([&](std::size_t, std::size_t row) {
        by_any |= moving[row];
        by_all &= moving[row];
    });
    for (; by_any != 0; by_any &= by_any - 1) {
        const auto move = [&, tag = static_cast<TweenTag>(std::countr_zero(by_any))](const RowList& rows) {
            with_property(tag, [&]<class P>(P) { move_rows<P>(state, index, rows, set_by_game); });
        };
        if (const std::uint32_t bit = by_any & (0 - by_any); (by_all & bit) != 0) {
            move(all);
        } else {
            RowMask some;
            all.for_each([&](std::size_t, std::size_t row) { some.set(row, (moving[row] & bit) != 0); });
            move(RowList(some, chunk.count));
        }
    }
}

/// Has the tweens that add to what the game sets go on from there.
void follow_the_game(SceneState& state, ChunkIndex index) {
    RowMask set_by_game;
    move_all(state, index, rows_with(state.sprites.store().chunk(index), flag::tween_adds), &set_by_game);
    set_by_game.for_each([&](std::size_t row) { SpriteTweens(state, Location::of(index, row)).done(); });
}

} // namespace

void TweenUpdater::forget_unused_names(const AnimationSystem& animation) {
    NameTable& names = animation.content.tween_names();
    const std::span<TweenList> lists = animation.state.tweens.all();
    if (names.size() <= std::max(2 * used_names_, lists.size()) + 1024) {
        return;
    }
    NameTable used;
    for (TweenList& list : lists) {
        std::ranges::for_each(list.tracks, [&](Track& track) { track.name = used.add(names.text(track.name)); });
    }
    used_names_ = used.size();
    names = std::move(used);
}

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
        if (store.chunk(index).may_have(flag::tween_adds)) {
            follow_the_game(animation.state, index);
        }
        move_all(animation.state, index, run_clocks(store, index, groups), nullptr);
    });
    for (const Location at : waking_) {
        wake(animation, at, SpriteTime(groups, store.chunk(at.chunk()), at.row()), endings);
    }
}

/// Returns the rows that only move on. It leaves the clocks of those that wake as they were.
RowMask TweenUpdater::run_clocks(const SpriteStore& store, ChunkIndex index, std::span<const GroupTime> groups) {
    const Chunk& chunk = store.chunk(index);
    double* const times = chunk.values(column::tween_time);
    const RowMask tweened = rows_with(chunk, flag::tweened, flag::tweened);
    const RowList rows(tweened, chunk.count);
    constexpr double stopped = std::numeric_limits<double>::infinity();
    const auto own_ticks = [&](std::size_t row) {
        const SpriteTime time(groups, chunk, row);
        return time.runs(time.group.passed) ? static_cast<double>(time.own(time.group.passed).count()) : stopped;
    };
    ForRows<double> ticks; // NOLINT: written before it is read.
    if (chunk.values(column::time_group) == nullptr && chunk.values(column::hold) == nullptr &&
        chunk.values(column::time_rate) == nullptr) {
        std::fill_n(ticks.begin(), rows.size(), own_ticks(0));
    } else {
        rows.gather(ticks.data(), own_ticks);
    }
    ForRows<Flags> are_left; // NOLINT
    rows.for_each([&, times](std::size_t i, std::size_t row) {
        const double next = times[row] + ticks[i];
        are_left[i] = static_cast<float>(next) >= 0 ? 1 : 0;
        times[row] = next < 0 ? next : times[row];
    });
    RowMask left;
    places_of_ones(are_left, rows.size()).for_each([&](std::size_t i) {
        left.set(rows[i]);
        if (ticks[i] != stopped) {
            waking_.push_back(Location::of(index, rows[i]));
        }
    });
    return tweened - left;
}

void TweenUpdater::wake(const AnimationSystem& animation, Location at, const SpriteTime& time, Endings& endings) {
    SpriteStore& store = animation.store();
    SpriteTweens tweens(animation.state, at);
    tweens.pass(time.own(time.group.passed).count(), [&](const Track& track, Time own_time) {
        const Time when = time.outer(own_time);
        events_.push_back({store.id(at),
                           store.get(own_column<property::User>, at),
                           {},
                           EventKind::tween_finished,
                           animation.content.tween_names().text(track.name),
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
