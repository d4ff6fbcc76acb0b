#include "sprites/radix_sort.hpp"

#include "sprites/columns.hpp"

#include <utility>

namespace flipsheet {
namespace {

constexpr unsigned digit_bits = 11;
constexpr std::size_t digits = 3;
using Counts = std::array<std::uint32_t, std::size_t{1} << digit_bits>;

/// An item has its key in the upper half.
constexpr std::size_t digit_of(std::uint64_t item, std::size_t digit) {
    return (item >> (32 + digit * digit_bits)) & ((1U << digit_bits) - 1);
}

void radix_sort(std::vector<std::uint64_t>& items, std::vector<std::uint64_t>& spare) {
    std::array<Counts, digits> counts{};
    for (const std::uint64_t item : items) {
        ++counts[0][digit_of(item, 0)];
        ++counts[1][digit_of(item, 1)];
        ++counts[2][digit_of(item, 2)];
    }
    make_room(spare, items.size());
    spare.resize(items.size());
    for (std::size_t digit = 0; digit < digits; ++digit) {
        Counts& next = counts[digit];
        if (next[digit_of(items.front(), digit)] == items.size()) {
            continue;
        }
        std::uint32_t before = 0;
        for (std::uint32_t& count : next) {
            before += std::exchange(count, before);
        }
        for (const std::uint64_t item : items) {
            spare[next[digit_of(item, digit)]++] = item;
        }
        items.swap(spare);
    }
}

void insertion_sort(std::vector<std::uint64_t>& items) {
    for (auto item = items.begin(); item != items.end(); ++item) {
        std::rotate(std::upper_bound(items.begin(), item, *item, [](auto a, auto b) { return a >> 32U < b >> 32U; }),
                    item, item + 1);
    }
}

} // namespace

void sort_by_upper_half(std::vector<std::uint64_t>& items, std::vector<std::uint64_t>& spare) {
    constexpr std::size_t few = 128; // Below this, clearing the radix sort's counts costs more than it saves.
    if (items.size() < few) {
        insertion_sort(items);
    } else {
        radix_sort(items, spare);
    }
}

} // namespace flipsheet
