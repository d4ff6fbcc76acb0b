#pragma once

#include "core/jobs.hpp"
#include "core/memory.hpp"

// Ways to copy records of any kind.
namespace flipsheet {

/// Calls `put(i, from)` for some groups of records, with the place that `order` gives for each.
template <class Value>
void gather(const Value* listed, const std::uint32_t* order, Range groups, auto group_size, auto put) {
    constexpr std::size_t ahead = 24;
    std::size_t i = groups.first;
    for (; i + ahead < groups.end; ++i) {
        prefetch(listed + order[i + ahead] * group_size);
        put(i, listed + order[i] * group_size);
    }
    for (; i < groups.end; ++i) {
        put(i, listed + order[i] * group_size);
    }
}

/// Unlike an assignment, this is not taken apart into the record's fields.
template <class Record> FLIPSHEET_INLINE void copy_whole(const Record& record, Record* to) noexcept {
    std::memcpy(static_cast<void*>(to), &record, sizeof record);
}

/// As `std::fill_n`, whose vector loop costs more than it saves for the few parts that most shapes have.
template <class Record> FLIPSHEET_INLINE Record* repeat(const Record& record, std::size_t count, Record* out) {
    if (count - 1 >= 4) {
        return std::fill_n(out, count, record);
    }
    out[0] = record;
    out[(count - 1) / 2] = record;
    out[count / 2] = record;
    out[count - 1] = record;
    return out + count;
}

/// Takes records from two arrays in turn, and returns the end of them.
template <class Record>
Record* interleave(const Record* __restrict lower, const Record* __restrict upper, std::size_t count,
                   Record* __restrict out) noexcept {
    constexpr std::size_t group = std::max<std::size_t>(32 / sizeof(Record), 1); // For a line of the cache.
    const auto put = [=](std::size_t i) {
        copy_whole(lower[i], out + 2 * i);
        copy_whole(upper[i], out + 2 * i + 1);
    };
    std::size_t i = 0;
    for (; i + group <= count; i += group) {
        prefetch_beyond(out + 2 * i, 2048);
        for (std::size_t k = 0; k < group; ++k) {
            put(i + k);
        }
    }
    for (; i < count; ++i) {
        put(i);
    }
    return out + 2 * count;
}

} // namespace flipsheet
