#include "sprites/radix_sort.hpp"

#include "sprites/columns.hpp"

#include <cmath>
#include <cstring>
#include <utility>

namespace flipsheet {
namespace {

/// Below this many, clearing a radix sort's counts costs more than it saves.
constexpr std::size_t few = 64;

/// Sorts by `number(item)`, which has `Digits` digits of `Bits` bits.
template <unsigned Digits, unsigned Bits, class Item, class Number>
void radix_sort(std::vector<Item>& items, std::vector<Item>& spare, Number number) {
    const auto digit_of = [](std::uint32_t whole, unsigned digit) {
        return whole >> (digit * Bits) & ((1U << Bits) - 1);
    };
    std::array<std::array<std::uint32_t, std::size_t{1} << Bits>, Digits> counts{};
    for (const Item item : items) {
        const std::uint32_t whole = number(item);
        for (unsigned digit = 0; digit < Digits; ++digit) {
            ++counts[digit][digit_of(whole, digit)];
        }
    }
    make_room(spare, items.size());
    spare.resize(items.size());
    for (unsigned digit = 0; digit < Digits; ++digit) {
        auto& next = counts[digit];
        if (next[digit_of(number(items.front()), digit)] == items.size()) {
            continue;
        }
        std::uint32_t before = 0;
        for (std::uint32_t& count : next) {
            before += std::exchange(count, before);
        }
        Item* const out = spare.data();
        for (const Item item : items) {
            Item* const place = out + next[digit_of(number(item), digit)]++;
            *place = item;
            prefetch(place, 128); // Too many runs are written at once for the processor to follow by itself.
        }
        items.swap(spare);
    }
}

/// Gives up, returning false, once it has made `budget` moves.
template <class Item> bool insertion_sort(std::vector<Item>& items, std::size_t budget = few * few) {
    Item* const all = items.data();
    for (std::size_t i = 1, size = items.size(); i < size; ++i) {
        if (all[i].key < all[i - 1].key) [[unlikely]] {
            const Item item = all[i];
            std::size_t place = i;
            for (; place > 0 && item.key < all[place - 1].key; --place) {
                all[place] = all[place - 1];
            }
            all[place] = item;
            if (i - place > budget) {
                return false;
            }
            budget -= i - place;
        }
    }
    return true;
}

/// Whole numbers in the order of the floats, with both zeros equal.
std::uint32_t ordinal(float key) {
    const float value = key + 0.0F;
    std::uint32_t bits = 0;
    std::memcpy(&bits, &value, sizeof bits);
    return bits ^ ((0U - (bits >> 31U)) | 0x8000'0000U);
}

/// Keys on a screen are spread out, so two passes over a million even shares of their range leave few out of order.
/// A sample finds the range: keys beyond it share the first or the last.
bool sort_spread_keys(std::vector<Keyed<float>>& items, std::vector<Keyed<float>>& spare) {
    float low = items.front().key;
    float high = low;
    for (std::size_t i = 0; i < items.size(); i += items.size() / few) {
        low = std::min(low, items[i].key);
        high = std::max(high, items[i].key);
    }
    constexpr float last_share = (1U << 20U) - 1;
    const float margin = (high - low) / 4;
    const float scale = last_share / (6 * margin);
    if (!std::isnormal(scale) || !std::isfinite(low - margin)) {
        return false;
    }
    radix_sort<2, 10>(items, spare, [=, first = low - margin](Keyed<float> item) {
        const float share = (item.key - first) * scale;
        return static_cast<std::uint32_t>(static_cast<std::int32_t>(std::min(last_share, std::max(0.0F, share))));
    });
    return insertion_sort(items, items.size());
}

} // namespace

void sort_by_key(std::vector<Keyed<std::uint32_t>>& items, std::vector<Keyed<std::uint32_t>>& spare) {
    if (items.size() < few) {
        insertion_sort(items);
    } else {
        radix_sort<3, 11>(items, spare, [](Keyed<std::uint32_t> item) { return item.key; });
    }
}

void sort_by_key(std::vector<Keyed<float>>& items, std::vector<Keyed<float>>& spare) {
    if (items.size() < few) {
        insertion_sort(items);
    } else if (!sort_spread_keys(items, spare)) {
        radix_sort<3, 11>(items, spare, [](Keyed<float> item) { return ordinal(item.key); });
    }
}

} // namespace flipsheet
