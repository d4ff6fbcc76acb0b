#include "scene/tweens/tween_updater.hpp"
#include "core/counting_sort.hpp"
#include "scene/tweens/sprite_tweens.hpp"
#include "scene/tweens/tween_loops.hpp"

namespace flipsheet {
namespace {

/// A value for each of some rows of a chunk.
template <class Value> using ForRows = std::array<Value, chunk_rows>;

/// The columns of a chunk that say how far along its curve one property is, and whether the curves may differ.
struct Progress {
    double* zeros;
    Pass* passes;
    const Gait* gaits;
    bool may_mix_eases;
};

/// Writes each row's share of its curve's time.
void find_shares(const RowList& rows, const double* times, const Progress& progress, float* shares) noexcept {
    RowMask at_ends;
    if (rows.is_whole()) {
        tween_loops().find_shares(progress.zeros, progress.passes, times, {0, rows.size()}, shares, &at_ends);
    } else {
        rows.for_each([&](std::size_t i, std::size_t row) {
            if (is_at_an_end(shares[i] = share_of(progress.passes[row], times[row] - progress.zeros[row]))) {
                at_ends.set(i);
            }
        });
    }
    at_ends.for_each([&](std::size_t i) {
        const std::size_t row = rows[i];
        move_on(progress.zeros[row], progress.passes[row], times[row], progress.gaits[row].yoyo);
        shares[i] = share_of(progress.passes[row], times[row] - progress.zeros[row]);
    });
}

/// Eases shares by the named curves that they have, each of which is one vector loop over all its rows.
/// Returns whether any has `segment_curve` instead.
bool ease_mixed(std::span<const Gait> gaits, WorkArray<float>& memory, float* shares) {
    constexpr auto piles = static_cast<std::uint32_t>(segment_curve) + 1;
    constexpr std::size_t vector = 8; // Each pile is filled up to a multiple of this, so that no loop has a tail.
    constexpr std::uint32_t pile_size = chunk_rows + 4 * vector; // So they begin in different sets of the cache.
    float* const sorted = memory.room_for(std::size_t{piles} * pile_size);
    std::array<std::uint32_t, piles> next{};
    for (std::uint32_t pile = 0; pile < piles; ++pile) {
        next[pile] = pile * pile_size;
    }
    ForRows<std::uint32_t> places; // NOLINT: written before it is read.
    deal_out(
        gaits.size(), next, [=](std::size_t i) { return std::pair(gaits[i].ease, shares[i]); },
        [](const auto& item) { return static_cast<std::size_t>(item.first); },
        [sorted, &places](const auto& item, std::size_t i, std::uint32_t place) {
            sorted[places[i] = place] = item.second;
        });
    for (std::uint32_t pile = 1; pile + 1 < piles; ++pile) {
        std::fill_n(sorted + next[pile], vector, 0.0F);
    }
    for (std::uint32_t pile = 1; pile + 1 < piles; ++pile) {
        const std::uint32_t first = pile * pile_size;
        tween_loops().ease_shares(static_cast<Ease>(pile), (next[pile] - first + vector - 1) / vector * vector,
                                  sorted + first);
    }
    std::transform(places.data(), places.data() + gaits.size(), shares,
                   [sorted](std::uint32_t place) { return sorted[place]; });
    return next.back() > (piles - 1) * pile_size;
}

/// Writes each row's share of the way.
void find_eased_shares(const SceneState& state, WorkArray<float>& piles, const Chunk& chunk, const RowList& rows,
                       const Progress& progress, float* shares) {
    find_shares(rows, chunk.values(column::tween_time), progress, shares);
    if (const Ease ease = progress.gaits[rows[0]].ease; !progress.may_mix_eases && ease != segment_curve) {
        return tween_loops().ease_shares(ease, rows.size(), shares);
    }
    alignas(Gait) std::array<std::byte, chunk_rows * sizeof(Gait)> room; // NOLINT: written before it is read.
    const std::span<const Gait> gaits(rows.packed(progress.gaits, reinterpret_cast<Gait*>(room.data())), rows.size());
    if (progress.may_mix_eases && !ease_mixed(gaits, piles, shares)) {
        return;
    }
    for (std::size_t i = 0; i < gaits.size(); ++i) {
        if (gaits[i].ease == segment_curve) [[unlikely]] {
            const TweenList& list = state.tweens[chunk.values(column::tween_clock)[rows[i]].list];
            shares[i] = eased_share(list.segments[gaits[i].segment], shares[i]);
        }
    }
}

/// Moves one property of some rows of a chunk. With `set_by_game` it moves none, and adds to that the rows whose value
/// is not that of their motion.
template <class P>
void move_rows(SceneState& state, WorkArray<float>& piles, ChunkIndex index, const RowList& rows, bool may_mix_eases,
               RowMask* set_by_game) {
    SpriteStore& store = state.sprites.store();
    const Chunk& chunk = store.chunk(index);
    const auto* const motions = chunk.values(column::motion<P>);
    alignas(64) ForRows<float> shares; // NOLINT: written before it is read.
    find_eased_shares(
        state, piles, chunk, rows,
        {chunk.values(column::zero<P>), chunk.values(column::pass<P>), chunk.values(column::gait<P>), may_mix_eases},
        shares.data());

    if (set_by_game == nullptr && !state.sprites.needs_notes(index, P::changes)) {
        auto* const values = store.edit(own_column<P>, index);
        store.mark(index, P::changes);
        if constexpr (P::lanes == 2) {
            if (rows.is_whole()) {
                return tween_loops().move_points(motions, shares.data(), {0, rows.size()}, values);
            }
        }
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
void move_all(SceneState& state, WorkArray<float>& piles, ChunkIndex index, const TweenedRows& tweened,
              const RowMask& wanted, RowMask* set_by_game) {
    for (const TweenedRows::Moved& moved : tweened.moved()) {
        if (const RowList rows(moved.rows & wanted, state.sprites.store().chunk(index).count); rows.size() > 0) {
            with_property(moved.property, [&]<class P>(P) {
                move_rows<P>(state, piles, index, rows, moved.has_mixed_eases, set_by_game);
            });
        }
    }
}

/// Has the tweens that add to what the game sets go on from there.
void follow_the_game(SceneState& state, WorkArray<float>& piles, ChunkIndex index, TweenedRows& tweened) {
    const SpriteStore& store = state.sprites.store();
    RowMask set_by_game;
    move_all(state, piles, index, tweened, rows_with(store.chunk(index), flag::tween_adds), &set_by_game);
    if (set_by_game.any()) {
        set_by_game.for_each([&](std::size_t row) { SpriteTweens(state, Location::of(index, row)).done(); });
        tweened.update(store, store.chunk(index));
    }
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
    tweened_.resize(store.chunks().size());
    for_each_chunk_near(store, flag::tweened, [&](ChunkIndex index) {
        if (!store.chunk(index).may_have(flag::tweened)) {
            return;
        }
        TweenedRows& tweened = tweened_[index];
        tweened.update(store, store.chunk(index));
        if (store.chunk(index).may_have(flag::tween_adds)) {
            follow_the_game(animation.state, piles_, index, tweened);
        }
        move_all(animation.state, piles_, index, tweened, run_clocks(store, index, groups), nullptr);
    });
    for (const Location at : waking_) {
        wake(animation, at, SpriteTime(groups, store.chunk(at.chunk()), at.row()), endings);
    }
}

/// Returns the rows that only move on. It leaves the clocks of those that wake as they were.
RowMask TweenUpdater::run_clocks(const SpriteStore& store, ChunkIndex index, std::span<const GroupTime> groups) {
    const Chunk& chunk = store.chunk(index);
    double* const times = chunk.values(column::tween_time);
    const RowMask& tweened = tweened_[index].all();
    const RowList rows(tweened, chunk.count);
    constexpr double stopped = std::numeric_limits<double>::infinity();
    const auto own_ticks = [&](std::size_t row) {
        const SpriteTime time(groups, chunk, row);
        return time.runs(time.group.passed) ? static_cast<double>(time.own(time.group.passed).count()) : stopped;
    };
    ForRows<double> ticks; // NOLINT: written before it is read.
    const bool have_same_time = chunk.values(column::time_group) == nullptr && chunk.values(column::hold) == nullptr &&
                                chunk.values(column::time_rate) == nullptr;
    if (!have_same_time) {
        rows.gather(ticks.data(), own_ticks);
    }
    ForRows<double> some; // NOLINT
    double* const packed =
        rows.is_whole() ? times
                        : rows.gather(some.data(), [times](std::size_t row) { return times[row]; }) - rows.size();
    RowMask due;
    tween_loops().run_clocks(have_same_time ? nullptr : ticks.data(), have_same_time ? own_ticks(0) : 0,
                             {0, rows.size()}, packed, &due);
    if (!rows.is_whole()) {
        rows.for_each([packed, times](std::size_t i, std::size_t row) { times[row] = packed[i]; });
    }
    RowMask left;
    due.for_each([&](std::size_t i) {
        left.set(rows[i]);
        if (own_ticks(rows[i]) != stopped) {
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
