#pragma once

#include "core/assert.hpp"
#include "core/memory.hpp"
#include "sprites/store/columns.hpp"
#include "sprites/store/shelf.hpp"

#include <flipsheet/math/geometry.hpp>

#include <array>
#include <bit>
#include <map>
#include <numeric>
#include <optional>
#include <span>

namespace flipsheet {

/// A moment in the life of one store. Later changes have greater numbers.
using Version = std::uint64_t;

/// When each kind of change last happened.
struct ChangeTimes {
    std::array<Version, change::kinds> versions{};

    void stamp(Changes changes, Version now) noexcept {
        for (std::size_t kind = 0; kind < versions.size(); ++kind) {
            versions[kind] = (changes >> kind & 1U) != 0 ? now : versions[kind];
        }
    }
    [[nodiscard]] Version last(Changes kind) const noexcept { return versions[std::countr_zero(kind)]; }
    [[nodiscard]] Changes since(Version seen) const noexcept {
        Changes changes = 0;
        for (std::size_t kind = 0; kind < versions.size(); ++kind) {
            changes |= (versions[kind] > seen ? 1U : 0U) << kind;
        }
        return changes;
    }
};

/// A bit for each index of a column.
struct ColumnSet {
    std::array<std::uint64_t, (column::limit + 63) / 64> words{};

    template <class... Value> static constexpr ColumnSet of(const Column<Value>&... columns) noexcept {
        ColumnSet set;
        (set.flip(columns.index), ...);
        return set;
    }
    constexpr void flip(std::size_t index) noexcept { words[index / 64] ^= std::uint64_t{1} << (index % 64); }
    [[nodiscard]] bool contains(std::size_t index) const noexcept {
        return (words[index / 64] >> (index % 64) & 1U) != 0;
    }
    [[nodiscard]] bool meets(const ColumnSet& other) const noexcept {
        return std::inner_product(words.begin(), words.end(), other.words.begin(), std::uint64_t{0}, std::bit_or(),
                                  std::bit_and()) != 0;
    }
    void operator|=(const ColumnSet& other) noexcept {
        std::ranges::transform(words, other.words, words.begin(), std::bit_or());
    }
    friend ColumnSet operator-(ColumnSet all, const ColumnSet& unwanted) noexcept {
        for (std::size_t word = 0; word < all.words.size(); ++word) {
            all.words[word] &= ~unwanted.words[word];
        }
        return all;
    }
    /// `visit(index)` may change the set.
    void for_each(auto visit) const {
        for (std::size_t word = 0; word < words.size(); ++word) {
            for (std::uint64_t rest = words[word]; rest != 0; rest &= rest - 1) {
                visit(word * 64 + static_cast<std::size_t>(std::countr_zero(rest)));
            }
        }
    }
};

namespace column {
/// Calls `use` with the columns that every chunk has.
constexpr auto with_base(auto use) { return use(id, flags, position, frame, sheet); }
/// Those, and some more.
constexpr ColumnSet base_and(const auto&... more) noexcept {
    return with_base([&](const auto&... each) { return ColumnSet::of(each..., more...); });
}
inline constexpr ColumnSet base = base_and();
} // namespace column

/// Some consecutive rows of one bucket, as one array for each column. Rows from `count` up have the initial values.
struct alignas(64) Chunk {
    Flags any_flags = 0; ///< At least those that any of its sprites has.
    Changes dirty = 0;   ///< What has changed since the last flush.
    Changes needs = 0;   ///< The `changes` of the columns that it has. A stream is needed only if it is among these.
    BucketIndex bucket = 0;
    CrowdIndex crowd = no_crowd; ///< That whose members alone it holds.
    std::uint16_t count = 0;     ///< Of rows, gaps included.
    std::uint16_t gaps = 0;
    std::uint16_t capacity = 0;                      ///< A multiple of 16, so that a vector loop may run past `count`.
    std::array<std::byte*, column::limit> columns{}; ///< A `ColumnPool` owns them.
    ColumnSet present{};                             ///< Those of `columns` that exist.
    std::uint64_t sequence = 0;                      ///< Greater for a later chunk of its bucket.
    ChangeTimes changed{};
    std::optional<Bounds> position_bounds{}; ///< The area that holds all its positions, if that is known.

    /// Null if the column does not exist.
    template <class Value> [[nodiscard]] Value* values(const Column<Value>& column) const noexcept {
        return reinterpret_cast<Value*>(columns[column.index]);
    }
    template <class Value>
    [[nodiscard]] FLIPSHEET_INLINE Value get(const Column<Value>& column, std::size_t row) const noexcept {
        FLIPSHEET_ASSERT(row < count);
        const Value* all = values(column);
        return all != nullptr ? all[row] : column.initial;
    }
    /// For a column that is known to exist.
    template <class Value>
    [[nodiscard]] FLIPSHEET_INLINE Value& cell(const Column<Value>& column, std::size_t row) const noexcept {
        FLIPSHEET_ASSERT(values(column) != nullptr && row < count);
        return values(column)[row];
    }
    /// The column, or an array of its initial value.
    template <const auto& TheColumn> [[nodiscard]] const auto* values_or_initial() const noexcept {
        static constexpr auto initial = [] {
            std::array<decltype(TheColumn.initial), chunk_rows> all;
            all.fill(TheColumn.initial);
            return all;
        }();
        return values(TheColumn) != nullptr ? values(TheColumn) : initial.data();
    }
    template <class Value> void prefetch(const Column<Value>& column, std::size_t row) const noexcept {
        const Value* all = values(column);
        flipsheet::prefetch(all != nullptr ? all + row : nullptr);
    }
    [[nodiscard]] Flags& flags(std::size_t row) const noexcept { return values(column::flags)[row]; }
    [[nodiscard]] bool may_have(Flags bits) const noexcept { return (any_flags & bits) != 0; }
};

static_assert(sizeof(void*) < 8 || sizeof(Chunk) % 128 != 0,
              "the same member of many chunks would compete for a few sets of the cache");

/// Makes, copies and recycles the arrays of chunks, whatever the type of their values.
class ColumnPool {
public:
    /// Gives the chunk a column that it lacks.
    template <class Value> void add(Chunk& chunk, const Column<Value>& column) {
        static_assert(std::is_trivially_copyable_v<Value>);
        initial_[column.index] = std::as_bytes(std::span(&column.initial, 1));
        changes_[column.index] = column.changes;
        add(chunk, column.index);
    }
    /// Takes back a column that the chunk has.
    void remove(Chunk& chunk, std::size_t index);
    void grow(Chunk& chunk, std::size_t capacity);
    /// Takes back the columns of the optional streams among `changed` that hold nothing but their initial value.
    void release_unused(Chunk& chunk, Changes changed);
    /// Takes back all of the chunk's columns.
    void release(Chunk& chunk);

    /// Copies `rows` of `from`, which ascend, to consecutive rows of `to` from `first` on.
    /// The two may be one chunk, if no row goes up.
    void copy_rows(const Chunk& from, std::span<const std::uint16_t> rows, Chunk& to, std::size_t first);
    /// Gives one row all the values of another, and that one the initial values.
    void move_row(Chunk& from, std::size_t from_row, Chunk& to, std::size_t to_row);
    /// Asks for all the values of a row, which will soon be needed.
    void prefetch_row(const Chunk& chunk, std::size_t row) const noexcept {
        chunk.present.for_each(
            [&](std::size_t index) { prefetch(&chunk.columns[index][row * initial_[index].size()]); });
    }
    /// Gives one row the initial values, but for those that are `kept`.
    void clear_row(Chunk& chunk, std::size_t row, const ColumnSet& kept = {}) const noexcept;
    /// Gives the rows from `count` up their initial values, and leaves the chunk that many.
    void truncate(Chunk& chunk, std::size_t count) const noexcept;

    /// Frees what is kept beyond the needs of steady play.
    void trim() noexcept;

private:
    void add(Chunk& chunk, std::size_t index);
    void fill(std::byte* array, std::size_t index, std::size_t first, std::size_t end) const noexcept;
    Shelf& shelf_of(std::size_t index, std::size_t capacity);

    /// The initial value of each column that has been used. A `Column` is a constant that lives for ever.
    std::array<std::span<const std::byte>, column::limit> initial_{};
    std::array<Changes, column::limit> changes_{};
    std::map<std::pair<std::size_t, std::size_t>, Shelf> shelves_; ///< By column and capacity.
};

} // namespace flipsheet
