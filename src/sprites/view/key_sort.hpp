#pragma once

#include "core/memory.hpp"
#include "sprites/kernels.hpp"

#include <span>

namespace flipsheet {

/// Sorts by `float` keys in linear time, keeping the order of equals. It keeps only working memory.
class KeySorter {
public:
    /// Writes the places of the keys to `order`, that of the least key first. No key is NaN.
    void sort(const SpriteKernels& kernels, std::span<const float> keys, std::uint32_t* order);

private:
    bool sort_spread_keys(const SpriteKernels& kernels, std::span<const float> keys, std::uint32_t* order);

    WorkArray<std::uint32_t> items_;
    WorkArray<std::uint64_t> wide_items_;
};

/// Sorts by the high 32 bits of each item, keeping the order of equals. `spare` has room for as many.
/// Returns whichever of the two holds the result.
std::span<std::uint64_t> radix_sort(std::span<std::uint64_t> items, std::uint64_t* spare) noexcept;

} // namespace flipsheet
