#pragma once

#include "core/jobs.hpp"
#include "core/memory.hpp"

#include <array>
#include <span>

namespace flipsheet {

/// Sorts by `float` keys in linear time, keeping the order of equals. It keeps only working memory.
class KeySorter {
public:
    /// Writes the places of the keys to `order`, that of the least key first. No key is NaN.
    void sort(std::span<const float> keys, std::uint32_t* order);

private:
    bool sort_spread_keys(std::span<const float> keys, std::uint32_t* order);

    WorkArray<std::uint32_t> items_;
    WorkArray<std::uint64_t> wide_items_;
};

/// Sorts as `KeySorter` does, in jobs. It deals the keys out by their size into *piles*, which are then sorted apart.
class PileSorter {
public:
    void sort(const Jobs& jobs, std::span<const float> keys, std::uint32_t* order);

private:
    static constexpr std::size_t piles = 64;
    using PileStarts = std::array<std::uint32_t, piles + 1>;

    struct Item {
        float key;
        std::uint32_t place;
    };

    /// The working memory of one job. It deals within its own, since writing among another thread's lines is slow.
    struct Worker {
        WorkArray<Item> dealt;
        PileStarts starts{}; ///< Within `dealt`.
        WorkArray<float> pile_keys;
        WorkArray<std::uint32_t> pile_places;
        WorkArray<std::uint32_t> pile_order;
        KeySorter sorter;

        void deal(std::span<const float> keys, Range own, const std::uint32_t* pile_of);
        void sort_pile(std::span<const Worker> all, std::size_t pile, std::span<std::uint32_t> order);
    };

    std::vector<Worker> workers_;
};

/// Sorts by the high 32 bits of each item, keeping the order of equals. `spare` has room for as many.
/// Returns whichever of the two holds the result.
std::span<std::uint64_t> radix_sort(std::span<std::uint64_t> items, std::uint64_t* spare) noexcept;

} // namespace flipsheet
