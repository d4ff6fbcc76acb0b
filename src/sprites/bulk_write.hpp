#pragma once

#include "sprites/store/sprite_store.hpp"

namespace flipsheet {

class Sprites;

/// The sprites that a bulk call sets: some handles, or else consecutive rows of a chunk, of which any may be a gap.
struct Targets {
    std::span<const SpriteId> ids{};
    Location run{};
    std::size_t first = 0; ///< The place of the first in the caller's arrays.
    std::size_t count = ids.size();

    /// How many of them an array of that size has values for.
    [[nodiscard]] std::size_t within(std::size_t size) const noexcept {
        return std::min(count, size - std::min(size, first));
    }
    /// Whether all that an array has for them is finite.
    [[nodiscard]] bool are_finite(Strided<const Vec2> values) const noexcept;
    /// The row of the one that is so many after the first; none if it is stale or a gap.
    [[nodiscard]] Location find(const SpriteStore& store, std::size_t i) const noexcept {
        const Location at = run ? Location{static_cast<std::uint32_t>(run.bits + i)} : store.find(ids[i]);
        return run && store.chunk(at.chunk()).gaps > 0 && store.has(at, flag::gap) ? Location{} : at;
    }
};

/// Writes the arrays of `Scene::set_many`. It keeps only working memory.
class BulkWriter {
public:
    struct Result {
        std::span<const std::size_t> attached{}; ///< The places, among the targets, of those left to the caller.
        bool has_invalid = false; ///< Whether any value may have been skipped, or one of a run is not finite.
    };

    /// Writes every array of `values` but the headings, each as far as both it and the targets go. It skips what the
    /// setter for one sprite would: a stale handle, a value that is not valid, and a flip that a set of facings
    /// decides. It leaves attached sprites to the caller.
    Result write(Sprites& sprites, const Targets& targets, const SpriteArrays& values);

private:
    /// Some of the targets. Unless they are a run, their rows are in `locations_`.
    using Part = Targets;

    void write_by_handle(Sprites& sprites, std::span<const SpriteId> ids, const SpriteArrays& values);
    /// The row of the sprite at that place of a part; none if it is stale or attached.
    [[nodiscard]] Location row_of(const Part& part, std::size_t i) const noexcept {
        return part.run ? Location{static_cast<std::uint32_t>(part.run.bits + i)}
                        : (locations_[i] != 0 ? Location{static_cast<std::uint32_t>(locations_[i] - chunk_rows)}
                                              : Location{});
    }
    void write_part(Sprites& sprites, const Part& part, const SpriteArrays& values);
    void look_up(const SpriteStore& store, std::span<const SpriteId> ids);
    template <class P> void write_column(Sprites& sprites, const Part& part, Strided<const typename P::Value> values);
    template <class P>
    void scatter(SpriteStore& store, const Part& part, Strided<const typename P::Value> values, std::size_t count);
    void write_flips(Sprites& sprites, const Part& part, Strided<const bool> values, Flags bit);

    /// For each handle, its row as if there were one more chunk, before all the others. A handle that is stale or
    /// attached has a row of that one.
    WorkArray<std::uint32_t> locations_;
    bool skips_any_ = false;
    bool has_invalid_ = false;
    std::vector<std::size_t> skipped_;
    std::vector<SpriteId> known_ids_; ///< The handles that `locations_` is for, if they were worth copying.
    std::uint64_t handles_version_ = 0;
    bool known_ids_helped_ = false;
    std::vector<ChunkIndex> chunks_; ///< Those that the handles lead to, numbered likewise.
    std::vector<std::byte*>
        arrays_; ///< By that number, the column that is being written; null unless it is in `chunks_`.
};

/// How many of the first ids have consecutive slots and rows; 0 unless that is at least 16.
std::size_t run_length(const SpriteStore& store, std::span<const SpriteId> ids) noexcept;

/// The first place from `place` on whose value has changed, or else `end`. It is a function of its own, so that its
/// loop keeps all that it needs in registers.
FLIPSHEET_NOINLINE std::size_t first_changed(std::size_t place, std::size_t end, const auto is_same_at) noexcept {
    for (; place < end; ++place) {
        if (!is_same_at(place)) [[unlikely]] {
            break;
        }
    }
    return place;
}

/// The part of `set_where_changed` that goes through `count` targets from `first` on. Returns how many it has done. It
/// stops early if a call has moved any sprite, since the rows that were found may then be wrong.
std::size_t set_some(const SpriteStore& store, const Targets& targets, std::size_t first, std::size_t count,
                     auto is_same_at, auto& set) {
    const std::uint64_t version = store.handles().version();
    for (std::size_t i = 0; i < count; ++i) {
        i = first_changed(i, count, is_same_at);
        if (const Location at = i < count ? targets.find(store, first + i) : Location{}) {
            set(at, targets.first + first + i);
        }
        if (store.handles().version() != version) {
            return i + 1;
        }
    }
    return count;
}

/// For a bulk setter whose values mostly stay as they were. Calls `set(location, i)`, in order, for each target that is
/// live and has a place `i` in an array of that `size`, unless `is_same(chunk, row, i)`. `touch(chunk, row)` prefetches
/// what `is_same` will read.
template <class Touch, class IsSame, class Set>
void set_where_changed(const SpriteStore& store, const Targets& targets, std::size_t size, Touch touch, IsSame is_same,
                       Set set) {
    constexpr std::size_t group = 64;
    std::array<Location, group> rows;
    const std::span<const SpriteId> ids = targets.ids;
    for (std::size_t first = 0, end = targets.within(size); first < end;) {
        const std::size_t run = targets.run ? end - first : run_length(store, ids.subspan(first, end - first));
        const std::size_t count = run > 0 ? run : std::min(group, end - first);
        const auto visit = [&](auto is_same_at) { return set_some(store, targets, first, count, is_same_at, set); };
        if (run > 0) {
            const Location start =
                targets.run ? Location::of(targets.run.chunk(), targets.run.row() + first) : store.find(ids[first]);
            first += visit([=, &chunk = store.chunk(start.chunk()), place = targets.first + first](std::size_t i) {
                return is_same(chunk, start.row() + i, place + i);
            });
            continue;
        }
        for (std::size_t i = 0; i < count; ++i) {
            store.handles().reader().prefetch(ids[std::min(first + i + group, ids.size() - 1)]);
            if ((rows[i] = store.find(ids[first + i]))) {
                touch(store.chunk(rows[i].chunk()), rows[i].row());
            }
        }
        first += visit(
            [&](std::size_t i) { return !rows[i] || is_same(store.chunk(rows[i].chunk()), rows[i].row(), first + i); });
    }
}

} // namespace flipsheet
