#pragma once

#include "core/address_cache.hpp"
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
        const auto has_them = [&](const Entry& each) {
            return each.parts == span.first && each.first_record == span.first_record && same_bits(each.look, look);
        };
        Entry& entry = cache_entry(std::span(entries_), span.first, look.flips & flag::flips,
                                   [&](const Entry& each) { return each.parts == nullptr || has_them(each); });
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

    std::array<Entry, 512> entries_{};
    Record* free_;
};

} // namespace flipsheet
