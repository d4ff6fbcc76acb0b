#pragma once

#include "sprites/order/section.hpp"

namespace flipsheet {

/// The records that were lately made of parts which sprites share, so that the next sprite to draw those alike copies
/// them. A `Look` is all that the records take from the sprite, and has no padding.
template <class Look, class Record> class RecordMemo {
public:
    /// There is `room` for all the records that it will be asked for.
    explicit RecordMemo(Record* room) noexcept : free_(room) {}

    /// Writes the records of some parts, and returns the end of them. `make(out)` does the same, if they are new.
    Record* write(const PartSpan& span, const Look& look, auto make, Record* out) {
        const std::uint64_t hash = reinterpret_cast<std::uintptr_t>(span.first) * std::uint64_t{0x9E3779B97F4A7C15U};
        const std::size_t place = static_cast<std::size_t>(hash >> 55U) ^ (look.flips & flag::flips);
        const auto has_them = [&](const Entry& each) {
            return each.parts == span.first && each.first_record == span.first_record && same_bits(each.look, look);
        };
        Entry& entry = entries_[entries_[place].parts == nullptr || has_them(entries_[place]) ? place : place ^ 4U];
        if (!has_them(entry)) {
            entry = {span.first, free_, span.first_record, look};
            free_ = make(free_);
        }
        return std::copy_n(entry.records, span.count, out);
    }

private:
    struct Entry {
        const Part* parts = nullptr;
        const Record* records = nullptr;
        std::uint32_t first_record = 0;
        Look look{};
    };

    std::array<Entry, 512> entries_{}; ///< Each is at its hash, or in one other place.
    Record* free_;
};

} // namespace flipsheet
