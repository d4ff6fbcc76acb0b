#pragma once

#include "sprites/store/sprite_store.hpp"

#include <algorithm>

namespace flipsheet {

/// Places from `first` up to, but not including, `end`.
struct Range {
    std::size_t first = 0;
    std::size_t end = 0;
};

/// Some rows, in an order. Each has a *place* in the list. Neighbours from one chunk are kept together as a span, so
/// that a reader finds the chunk's columns once for all of them.
class RowList {
public:
    struct Span {
        ChunkIndex chunk;
        std::uint32_t first; ///< The place of its first row.
        std::uint32_t count;
        bool whole; ///< It is all of the chunk's rows, in order, and so they are not listed.
        friend bool operator==(const Span&, const Span&) = default;
    };

    [[nodiscard]] std::size_t size() const noexcept { return size_; }
    [[nodiscard]] std::span<const Span> spans() const noexcept { return spans_; }

    /// Empties the list, which will get at most `count` rows.
    void restart(std::size_t count) {
        rows_.room_for(count + 8);
        spans_.clear();
        size_ = 0;
    }
    void assign(const RowList& other) {
        restart(other.size_);
        spans_ = other.spans_;
        size_ = other.size_;
        for (const Span& span : spans_) {
            std::copy_n(&other.rows_[span.first], span.whole ? 0 : span.count, &rows_[span.first]);
        }
    }
    void append(ChunkIndex index, const Chunk& chunk, const RowMask& rows) {
        const bool whole = rows == RowMask::first(chunk.count);
        const std::size_t count = whole ? chunk.count : rows.list(&rows_[size_]);
        if (count > 0) {
            spans_.push_back({index, size_, static_cast<std::uint32_t>(count), whole});
            size_ += spans_.back().count;
        }
    }
    void append(ChunkIndex index, std::span<const std::uint16_t> rows) {
        if (rows.empty()) {
            return;
        }
        if (spans_.empty() || spans_.back().chunk != index || spans_.back().whole) {
            spans_.push_back({index, size_, 0, false});
        }
        std::ranges::copy(rows, &rows_[size_]);
        spans_.back().count += static_cast<std::uint32_t>(rows.size());
        size_ += static_cast<std::uint32_t>(rows.size());
    }

    /// Writes a value for each place of a range to `out`. `reader(chunk index)` gives a function from a row to that.
    template <class Value, class Reader> void gather(Range range, Value* out, Reader reader) const {
        auto span = std::ranges::upper_bound(spans_, range.first, {}, &Span::first) - (spans_.empty() ? 0 : 1);
        for (std::size_t place = range.first; place < range.end; ++span) {
            const auto read = reader(span->chunk);
            const std::size_t count = std::min<std::size_t>(range.end, span->first + span->count) - place;
            if (span->whole) {
                const std::size_t first_row = place - span->first;
                for_each_unrolled(count, [&](std::size_t i) { out[i] = read(first_row + i); });
            } else {
                const std::uint16_t* rows = &rows_[place];
                for_each_unrolled(count, [&](std::size_t i) { out[i] = read(rows[i]); });
            }
            out += count;
            place += count;
        }
    }

    friend bool operator==(const RowList& a, const RowList& b) noexcept {
        return a.spans_ == b.spans_ && std::ranges::all_of(a.spans_, [&](const Span& span) {
                   return span.whole ||
                          std::equal(&a.rows_[span.first], &a.rows_[span.first + span.count], &b.rows_[span.first]);
               });
    }

private:
    /// The loops are so short that counting would be a third of their work.
    template <class Visit> static void for_each_unrolled(std::size_t count, Visit visit) {
#if defined(__GNUC__)
#pragma GCC unroll 4
#endif
        for (std::size_t i = 0; i < count; ++i) {
            visit(i);
        }
    }

    std::vector<Span> spans_;
    WorkArray<std::uint16_t> rows_; ///< By place.
    std::uint32_t size_ = 0;
};

} // namespace flipsheet
