#pragma once

#include "core/memory.hpp"
#include "sprites/store/columns.hpp"

#include <array>
#include <bit>
#include <functional>

namespace flipsheet {

/// The numbers of some rows of a chunk, with room for `RowMask::list` to write past the last.
using RowNumbers = std::array<std::uint16_t, chunk_rows + 8>;

/// A bit for each row of a chunk.
struct RowMask {
    std::array<std::uint64_t, chunk_rows / 64> words{};

    static RowMask first(std::size_t count) noexcept {
        RowMask mask;
        for (std::size_t word = 0; word * 64 < count; ++word) {
            mask.words[word] = ~std::uint64_t{0} >> (count < word * 64 + 64 ? 64 - count % 64 : 0);
        }
        return mask;
    }

    /// Row 0 is the lowest bit of the first.
    [[nodiscard]] std::uint8_t* bytes() noexcept {
        static_assert(std::endian::native == std::endian::little);
        return reinterpret_cast<std::uint8_t*>(words.data());
    }
    [[nodiscard]] bool test(std::size_t row) const noexcept { return (words[row / 64] >> (row % 64) & 1U) != 0; }
    /// Adds a row, if the condition holds.
    void set(std::size_t row, bool condition = true) noexcept {
        words[row / 64] |= std::uint64_t{condition} << (row % 64);
    }

    [[nodiscard]] bool any() const noexcept { return *this != RowMask{}; }
    [[nodiscard]] std::size_t count() const noexcept {
        std::size_t sum = 0;
        for (const std::uint64_t word : words) {
            sum += word == 0 ? 0 : (~word == 0 ? 64 : std::popcount(word));
        }
        return sum;
    }

    template <class Visit> void for_each(Visit visit) const {
        for (std::size_t word = 0; word < words.size(); ++word) {
            for (std::uint64_t rest = words[word]; rest != 0; rest &= rest - 1) {
                visit(word * 64 + static_cast<std::size_t>(std::countr_zero(rest)));
            }
        }
    }

    /// Writes the numbers of the rows, and returns how many there are. It may write up to 8 more.
    std::size_t list(std::uint16_t* rows) const noexcept;

    friend RowMask operator&(RowMask a, const RowMask& b) noexcept { return a.combine(b, std::bit_and()); }
    friend RowMask operator|(RowMask a, const RowMask& b) noexcept { return a.combine(b, std::bit_or()); }
    /// The rows of `a` that are not in `b`.
    friend RowMask operator-(RowMask a, const RowMask& b) noexcept {
        return a.combine(b, [](std::uint64_t x, std::uint64_t y) { return x & ~y; });
    }
    friend bool operator==(const RowMask&, const RowMask&) = default;

private:
    template <class Operation> RowMask& combine(const RowMask& other, Operation operation) noexcept {
        for (std::size_t word = 0; word < words.size(); ++word) {
            words[word] = operation(words[word], other.words[word]);
        }
        return *this;
    }
};

/// The rows of a mask, in the form that is quickest to go through.
class RowList {
public:
    /// The first rows of a chunk.
    explicit RowList(std::size_t count) noexcept : count_(count), is_whole_(true) {} // NOLINT: no numbers are read.
    /// For some rows of a chunk that has `rows` in all.
    // NOLINTNEXTLINE: `numbers_` is read only if it is written.
    RowList(const RowMask& mask, std::size_t rows) noexcept : count_(mask.count()), is_whole_(count_ == rows) {
        if (!is_whole_) {
            mask.list(numbers_.data());
        }
    }

    [[nodiscard]] std::size_t size() const noexcept { return count_; }
    /// Whether they are the first rows of the chunk, with none left out.
    [[nodiscard]] bool is_whole() const noexcept { return is_whole_; }
    std::size_t operator[](std::size_t i) const noexcept { return is_whole_ ? i : numbers_[i]; }

    /// Calls `visit(place in the list, row)` for each. The loops are so short that they are unrolled.
    void for_each(auto visit) const {
        const std::size_t count = count_;
        if (is_whole_) {
            FLIPSHEET_UNROLL
            for (std::size_t row = 0; row < count; ++row) {
                visit(row, row);
            }
        } else {
            FLIPSHEET_UNROLL
            for (std::size_t i = 0; i < count; ++i) {
                visit(i, std::size_t{numbers_[i]});
            }
        }
    }
    /// Writes `read(row)` for each, and returns the end of that.
    template <class Value> Value* gather(Value* out, auto read) const {
        for_each([out, read](std::size_t i, std::size_t row) { out[i] = read(row); });
        return out + count_;
    }
    /// Their values in a column, side by side: the column itself, or a copy in `room`.
    template <class Value> const Value* packed(const Value* column, Value* room) const {
        return is_whole_ ? column : gather(room, [column](std::size_t row) { return column[row]; }) - count_;
    }

private:
    std::size_t count_;
    bool is_whole_;
    RowNumbers numbers_;
};

} // namespace flipsheet
