#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

namespace flipsheet {

/// The pass of a counting sort that deals things out. For each `i` below `count`, in order, it calls
/// `put(item, i, next[pile_of(item)]++)`, where `item` is `read(i)`.
///
/// Where neighbours often share a pile, the processor learns to hold back each read until the write before it has its
/// address. Reading a few items before writing any makes it wait only once for all of them.
inline void deal_out(std::size_t count, std::span<std::uint32_t> next, auto read, auto pile_of, auto put) {
    constexpr std::size_t group = 4;
    std::size_t i = 0;
    for (; i + group <= count; i += group) {
        const std::array items{read(i), read(i + 1), read(i + 2), read(i + 3)};
        std::array<std::uint32_t, group> places{};
        for (std::size_t k = 0; k < group; ++k) {
            places[k] = next[pile_of(items[k])]++;
        }
        for (std::size_t k = 0; k < group; ++k) {
            put(items[k], i + k, places[k]);
        }
    }
    for (; i < count; ++i) {
        const auto item = read(i);
        put(item, i, next[pile_of(item)]++);
    }
}

} // namespace flipsheet
