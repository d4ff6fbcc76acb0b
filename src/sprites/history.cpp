#include "sprites/history.hpp"

namespace flipsheet {
namespace {

using column::earlier;
using column::latest;
using property::Placing;

/// Makes one column of a chunk the same as another. One that is missing is made only if the other exists.
template <const auto& From, const auto& To> void copy_column(SpriteStore& store, ChunkIndex index) {
    if (const Chunk& chunk = store.chunk(index); chunk.values(From) != nullptr || chunk.values(To) != nullptr) {
        std::copy_n(chunk.values_or_initial<From>(), chunk.count, store.edit(To, index));
    }
}

template <class P> bool is_moving(const Chunk& chunk) noexcept {
    const auto* const from = chunk.values_or_initial<earlier<P>>();
    const auto* const to = chunk.values_or_initial<latest<P>>();
    return std::memcmp(static_cast<const void*>(from), static_cast<const void*>(to), chunk.count * sizeof *to) != 0;
}

template <class P> void begin_at_latest_if_moved(SpriteStore& store, ChunkIndex index) {
    const Chunk& chunk = store.chunk(index);
    const auto* const own = chunk.values_or_initial<own_column<P>>();
    const auto* const last = chunk.values_or_initial<latest<P>>();
    for (std::size_t row = 0; row < chunk.count; ++row) {
        if (!same_bits(own[row], last[row])) {
            store.edit(earlier<P>, index)[row] = last[row];
        }
    }
}

} // namespace

void History::restart_after(const History& previous) noexcept {
    is_kept_ = previous.is_kept_;
    seen_ = 0;
    is_moving_.clear();
}

bool History::has_changed(const Chunk& chunk) const noexcept {
    return std::max(chunk.changed.last(change::position), chunk.changed.last(change::matrix)) > seen_;
}

World History::own_values_between(const SpriteStore& store, Location at, float share) const noexcept {
    World own = own_values(store, at, Shakes::left_out);
    const auto past = [&]<class P>(P) {
        const bool is_late_move =
            undrawn_steps_ > 1 && !same_bits(store.get(own_column<P>, at), store.get(latest<P>, at));
        return store.get(is_late_move ? latest<P> : earlier<P>, at);
    };
    if (is_finite(past(property::Position{}))) {
        for_each_field(own.transform,
                       [&]<class P>(P entry, auto& value) { value = P::between(past(entry), value, share); });
    }
    return own;
}

void History::end_step(SpriteStore& store) {
    is_moving_.resize(store.chunks().size());
    for (ChunkIndex index = 0; index < is_moving_.size(); ++index) {
        if (const Chunk& chunk = store.chunk(index);
            chunk.count > 0 && (is_moving_[index] != 0 || has_changed(chunk))) {
            Placing::for_each([&]<class P>(P) { copy_column<latest<P>, earlier<P>>(store, index); });
        }
        is_moving_[index] = 0;
    }
    take_own_values(store, false);
    undrawn_steps_ = std::min(undrawn_steps_ + 1, 2);
}

void History::note_present(SpriteStore& store) { take_own_values(store, std::exchange(undrawn_steps_, 0) > 1); }

void History::take_own_values(SpriteStore& store, bool is_late_move) {
    is_moving_.resize(store.chunks().size());
    for (ChunkIndex index = 0; index < is_moving_.size(); ++index) {
        if (const Chunk& chunk = store.chunk(index); chunk.count > 0 && has_changed(chunk)) {
            is_moving_[index] = 0;
            Placing::for_each([&]<class P>(P) {
                if (is_late_move) {
                    begin_at_latest_if_moved<P>(store, index);
                }
                copy_column<own_column<P>, latest<P>>(store, index);
                is_moving_[index] = is_moving_[index] != 0 || is_moving<P>(chunk) ? 1 : 0;
            });
        }
    }
    seen_ = store.version();
}

void History::forget(SpriteStore& store, Location at) {
    using property::Position;
    store.set(earlier<Position>, at, column::no_past<Position>);
    store.set(latest<Position>, at, column::no_past<Position>);
}

/// Calls `write(property, chunk, own values)` for each column of own values in which something is moving.
void History::write_moving(SpriteStore& store, const Note& note, auto write) const {
    for (ChunkIndex index = 0; index < is_moving_.size(); ++index) {
        const Chunk& chunk = store.chunk(index);
        if (is_moving_[index] == 0 || chunk.count == 0) {
            continue;
        }
        Placing::for_each([&]<class P>(P entry) {
            if (chunk.values(latest<P>) == nullptr || !is_moving<P>(chunk)) {
                return;
            }
            write(entry, chunk, store.edit(own_column<P>, index));
            store.mark(index, P::changes);
            // A root's position is applied afresh to its family.
            rows_with(chunk, (P::changes & change::family) != 0 ? flag::in_family : flag::attached)
                .for_each([&](std::size_t row) {
                    if (!same_bits(chunk.get(earlier<P>, row), chunk.get(latest<P>, row))) {
                        note(Location::of(index, row), P::changes);
                    }
                });
        });
    }
}

void History::show_between(SpriteStore& store, float share, const Note& note) const {
    write_moving(store, note, [share]<class P>(P, const Chunk& chunk, auto* own) {
        const Vec2* const past = chunk.values_or_initial<earlier<property::Position>>();
        const auto* const from = chunk.values_or_initial<earlier<P>>();
        for (std::size_t row = 0, count = chunk.count; row < count; ++row) {
            if (is_finite(past[row])) [[likely]] {
                own[row] = P::between(from[row], own[row], share);
            }
        }
    });
}

void History::show_latest(SpriteStore& store, const Note& note) const {
    write_moving(store, note, []<class P>(P, const Chunk& chunk, auto* own) {
        std::copy_n(chunk.values(latest<P>), chunk.count, own);
    });
}

Vec2 History::position_between(const SpriteStore& store, SharedClock& clock, Location at, float share) {
    for (chain_.clear(); store.has(at, flag::attached); at = parent_of(store, at)) {
        chain_.push_back(at);
    }
    World world = world_of_root(store, own_values_between(store, at, share));
    for (std::size_t i = chain_.size(); i-- > 0; at = chain_[i]) {
        world = follow(store, clock, world, at, own_values_between(store, chain_[i], share));
    }
    return own_values_between(store, world.anchor, share).transform.position + world.transform.position;
}

} // namespace flipsheet
