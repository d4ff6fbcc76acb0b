#pragma once

#include <bit>
#include <cstdint>
#include <span>

namespace flipsheet {

/// Where a small cache has what it knows of an address, or is to put that. `variant`, which is below 4, tells apart
/// several things that are known of one address.
///
/// Each has two places. This gives the first if `is_usable(entry)` says that that is its own or is free, and otherwise
/// the second, whatever is there.
template <class Entry, std::size_t Size>
Entry& cache_entry(std::span<Entry, Size> entries, const void* address, std::size_t variant, auto is_usable) {
    static_assert(std::has_single_bit(Size) && Size >= 8);
    const std::uint64_t hash = reinterpret_cast<std::uintptr_t>(address) * std::uint64_t{0x9E3779B97F4A7C15U};
    const std::size_t place = static_cast<std::size_t>(hash >> (64 - std::countr_zero(Size))) ^ variant;
    return entries[is_usable(entries[place]) ? place : place ^ 4U];
}

} // namespace flipsheet
