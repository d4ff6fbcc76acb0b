#include "sprites/view/key_sort.hpp"

#include <cmath>
#include <numeric>
#include <utility>

namespace flipsheet {
namespace {

/// Below this many, clearing a radix sort's counts costs more than it saves.
constexpr std::size_t few = 48;
constexpr unsigned max_digit_bits = 11;
using DigitCounts = std::array<std::uint32_t, std::size_t{1} << max_digit_bits>;

void counts_to_starts(DigitCounts& counts, std::size_t digits) noexcept {
    std::exclusive_scan(counts.begin(), counts.begin() + static_cast<std::ptrdiff_t>(digits), counts.begin(), 0U);
}

/// Gives up, returning false, once it has made `budget` moves.
bool insertion_sort(std::span<const float> keys, std::uint32_t* order, std::size_t budget) noexcept {
    float greatest = -std::numeric_limits<float>::infinity();
    for (std::size_t i = 0; i < keys.size(); ++i) {
        const std::uint32_t item = order[i];
        const float key = keys[item];
        if (key < greatest) [[unlikely]] {
            std::size_t place = i;
            for (; place > 0 && key < keys[order[place - 1]]; --place) {
                order[place] = order[place - 1];
            }
            order[place] = item;
            if (i - place > budget) {
                return false;
            }
            budget -= i - place;
        } else {
            greatest = key;
        }
    }
    return true;
}

/// Whole numbers in the order of the floats, with both zeros equal.
std::uint32_t ordinal(float key) noexcept {
    const auto bits = std::bit_cast<std::uint32_t>(key + 0.0F);
    return bits ^ ((0U - (bits >> 31U)) | 0x8000'0000U);
}

} // namespace

std::span<std::uint64_t> radix_sort(std::span<std::uint64_t> items, std::uint64_t* spare) noexcept {
    const auto digit_of = [](std::uint64_t item, unsigned digit) {
        return static_cast<std::size_t>(item >> (32 + digit * max_digit_bits) & (DigitCounts().size() - 1));
    };
    std::array<DigitCounts, 3> counts{};
    for (const std::uint64_t item : items) {
        for (unsigned digit = 0; digit < counts.size(); ++digit) {
            ++counts[digit][digit_of(item, digit)];
        }
    }
    for (unsigned digit = 0; digit < counts.size() && !items.empty(); ++digit) {
        if (DigitCounts& next = counts[digit]; next[digit_of(items.front(), digit)] < items.size()) {
            counts_to_starts(next, next.size());
            for (const std::uint64_t item : items) {
                spare[next[digit_of(item, digit)]++] = item;
            }
            items = {std::exchange(spare, items.data()), items.size()};
        }
    }
    return items;
}

void KeySorter::sort(const SpriteKernels& kernels, std::span<const float> keys, std::uint32_t* order) {
    const std::size_t count = keys.size();
    if (count < few) {
        std::iota(order, order + count, 0U);
        insertion_sort(keys, order, few * few);
    } else if (!sort_spread_keys(kernels, keys, order)) {
        std::uint64_t* const items = wide_items_.room_for(2 * count);
        for (std::size_t i = 0; i < count; ++i) {
            items[i] = std::uint64_t{ordinal(keys[i])} << 32U | i;
        }
        std::ranges::transform(radix_sort({items, count}, items + count), order,
                               [](std::uint64_t item) { return static_cast<std::uint32_t>(item); });
    }
}

/// Keys on a screen are spread out. So two passes over even shares of their range, many more shares than keys, leave
/// few out of order. A sample finds the range, and keys beyond it take the first or the last share.
bool KeySorter::sort_spread_keys(const SpriteKernels& kernels, std::span<const float> keys, std::uint32_t* order) {
    const std::size_t count = keys.size();
    float low = keys.front();
    float high = low;
    for (std::size_t i = 0; i < count; i += count / few) {
        low = std::min(low, keys[i]);
        high = std::max(high, keys[i]);
    }
    // Between the passes, an item is its high digit below its place.
    const auto place_bits = static_cast<unsigned>(std::bit_width(count));
    const unsigned bits = std::min({place_bits / 2 + 3, max_digit_bits, 32 - place_bits});
    const std::uint32_t mask = (1U << bits) - 1;
    const auto last_share = static_cast<float>((1U << (2 * bits)) - 1);
    const float margin = (high - low) / 4;
    const float scale = last_share / (6 * margin);
    if (!std::isnormal(scale) || !std::isfinite(low - margin)) {
        return false;
    }

    std::uint32_t* const shares = order;
    kernels.quantise(keys.data(), count, low - margin, scale, last_share, shares);
    DigitCounts low_starts;  // NOLINT: only as many as are used are cleared.
    DigitCounts high_starts; // NOLINT
    std::fill_n(low_starts.begin(), mask + 1, 0);
    std::fill_n(high_starts.begin(), mask + 1, 0);
    for (const std::uint32_t share : std::span(shares, count)) {
        ++low_starts[share & mask];
        ++high_starts[share >> bits];
    }
    counts_to_starts(low_starts, mask + 1);
    counts_to_starts(high_starts, mask + 1);

    std::uint32_t* const items = items_.room_for(count);
    for (std::size_t i = 0; i < count; ++i) {
        const std::uint32_t share = shares[i];
        items[low_starts[share & mask]++] = static_cast<std::uint32_t>(i << bits) | share >> bits;
    }
    for (const std::uint32_t item : std::span(items, count)) {
        order[high_starts[item & mask]++] = item >> bits;
    }
    return insertion_sort(keys, order, count);
}

} // namespace flipsheet
