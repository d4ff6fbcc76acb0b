#pragma once

#include "core/assert.hpp"
#include "core/memory.hpp"
#include "sprites/store/columns.hpp"

#include <array>
#include <bit>
#include <memory>
#include <span>
#include <vector>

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
        unsigned changes = 0;
        for (std::size_t kind = 0; kind < versions.size(); ++kind) {
            changes |= (versions[kind] > seen ? 1U : 0U) << kind;
        }
        return static_cast<Changes>(changes);
    }
};

using ColumnMemory = std::unique_ptr<std::byte[]>;

/// Some consecutive rows of one bucket, as one array for each column. Rows from `count` up have the initial values.
struct alignas(64) Chunk {
    Changes dirty = 0;           ///< What has changed since the last flush.
    bool has_styles = false;     ///< Whether any sprite had a scale, rotation or tint at the last flush.
    bool has_effects = false;    ///< The same for effects.
    bool being_resolved = false; ///< Its parents' children are being brought up to date.
    Flags any_flags = 0;         ///< At least those that any of its sprites has.
    BucketIndex bucket = 0;
    std::uint16_t count = 0; ///< Of rows, gaps included.
    std::uint16_t gaps = 0;
    std::uint16_t capacity = 0; ///< A multiple of 16, so that a vector loop may run past `count`.
    std::array<ColumnMemory, column::limit> columns{};
    std::uint64_t present = 0;  ///< A bit for each of `columns` that exists.
    std::uint64_t sequence = 0; ///< Greater for a later chunk of its bucket.
    ChangeTimes changed{};

    /// Null if the column does not exist.
    template <class Value> [[nodiscard]] Value* values(const Column<Value>& column) const noexcept {
        return reinterpret_cast<Value*>(columns[column.index].get());
    }
    template <class Value> [[nodiscard]] Value get(const Column<Value>& column, std::size_t row) const noexcept {
        FLIPSHEET_ASSERT(row < count);
        const Value* all = values(column);
        return all != nullptr ? all[row] : column.initial;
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
        add(chunk, column.index);
    }
    void grow(Chunk& chunk, std::size_t capacity);
    /// Takes back all of the chunk's columns.
    void release(Chunk& chunk);

    /// Copies `rows` of `from`, which ascend, to consecutive rows of `to` from `first` on.
    /// The two may be one chunk, if no row goes up.
    void copy_rows(const Chunk& from, std::span<const std::uint16_t> rows, Chunk& to, std::size_t first);
    /// Gives one row the initial values.
    void clear_row(Chunk& chunk, std::size_t row) const noexcept;
    /// Gives the rows from `count` up their initial values, and leaves the chunk that many.
    void truncate(Chunk& chunk, std::size_t count) const noexcept;

    /// Frees what is kept beyond the needs of steady play.
    void trim() noexcept;

private:
    /// The spare arrays of one size.
    struct Spares {
        std::size_t bytes;
        std::vector<ColumnMemory> arrays;
    };

    void add(Chunk& chunk, std::size_t index);
    void fill(std::byte* array, std::size_t index, std::size_t first, std::size_t end) const noexcept;
    Spares& spares_of(std::size_t bytes);
    ColumnMemory take(std::size_t bytes);
    void give_back(ColumnMemory array, std::size_t bytes);

    /// The initial value of each column that has been used. A `Column` is a constant that lives for ever.
    std::array<std::span<const std::byte>, column::limit> initial_{};
    std::vector<Spares> spares_;
    std::size_t spare_bytes_ = 0;
    std::size_t used_bytes_ = 0;
};

} // namespace flipsheet
