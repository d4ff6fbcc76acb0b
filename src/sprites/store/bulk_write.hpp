#pragma once

#include "sprites/store/sprite_store.hpp"

namespace flipsheet {

/// Writes the arrays of `Scene::set_many`. It keeps only working memory.
class BulkWriter {
public:
    /// Writes every array of `values` but the headings, each as far as both it and `ids` go. It skips what the setter
    /// for one sprite would: a stale handle, a number that is not finite, and what a set of directions decides.
    /// It leaves attached sprites to the caller, and returns their places in `ids`.
    std::span<const std::size_t> write(SpriteStore& store, std::span<const SpriteId> ids, const SpriteArrays& values);

private:
    /// Some consecutive places of the caller's arrays.
    struct Part {
        std::span<const SpriteId> ids;
        std::size_t first;
        Location run; ///< If the sprites have consecutive rows, the first. Otherwise they are in `locations_`.
    };

    void write_part(SpriteStore& store, const Part& part, const SpriteArrays& values);
    void look_up(const SpriteStore& store, std::span<const SpriteId> ids);
    template <bool Checked, class Value>
    void write_column(SpriteStore& store, const Part& part, const Column<Value>& column, Strided<const Value> values);
    template <bool Checked, class Value>
    void scatter(SpriteStore& store, const Part& part, const Column<Value>& column, Strided<const Value> values,
                 std::size_t count);
    void write_flips(SpriteStore& store, const Part& part, Strided<const bool> values, Flags bit) const;

    /// For each handle, its row as if there were one more chunk, before all the others. A handle that is stale or
    /// attached has a row of that one.
    WorkArray<std::uint32_t> locations_;
    bool skips_any_ = false;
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

/// For a bulk setter whose values mostly stay as they were. Calls `set(i)`, in order, for each of `ids` that is live,
/// unless `is_same(chunk, row, i)`. `touch(chunk, row)` prefetches what `is_same` will read.
template <class Touch, class IsSame, class Set>
void set_where_changed(const SpriteStore& store, std::span<const SpriteId> ids, Touch touch, IsSame is_same, Set set) {
    constexpr std::size_t group = 64;
    std::array<Location, group> rows;
    for (std::size_t first = 0; first < ids.size();) {
        const std::uint64_t version = store.handles().version();
        const std::size_t run = run_length(store, ids.subspan(first));
        const std::size_t count = run > 0 ? run : std::min(group, ids.size() - first);
        // Stops early if a call has moved any sprite, since the rows that were found may then be wrong.
        const auto visit = [&](auto is_same_at) {
            for (std::size_t i = 0; i < count; ++i) {
                if (!is_same_at(i)) [[unlikely]] {
                    if (set(first + i); store.handles().version() != version) {
                        return i + 1;
                    }
                }
            }
            return count;
        };
        if (run > 0) {
            const Location start = store.find(ids[first]);
            first += visit([&, &chunk = store.chunk(start.chunk())](std::size_t i) {
                return is_same(chunk, start.row() + i, first + i);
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

// What the setters accept, and store. A negative zero becomes positive, since a snapshot leaves out default values.
inline bool is_finite(float value) noexcept { return std::isfinite(value); }
inline bool is_finite(Vec2 value) noexcept { return std::isfinite(value.x) && std::isfinite(value.y); }
inline float canonical(float value) noexcept { return value + 0.0F; }
inline Vec2 canonical(Vec2 value) noexcept { return value + Vec2{}; }

} // namespace flipsheet
