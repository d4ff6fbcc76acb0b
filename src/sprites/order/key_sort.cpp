#include "sprites/order/key_sort.hpp"
#include "core/counting_sort.hpp"
#include "sprites/kernels.hpp"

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

/// One pass of a radix sort, by the digit that `mask` leaves of each value. It writes `convert(value, its place)`.
void scatter(std::span<const std::uint32_t> values, DigitCounts& starts, std::uint32_t mask, std::uint32_t* out,
             auto convert) noexcept {
    deal_out(
        values.size(), starts, [values](std::size_t i) { return values[i]; },
        [mask](std::uint32_t value) { return value & mask; },
        [=](std::uint32_t value, std::size_t i, std::uint32_t place) {
            prefetch(out + place); // Stores do not overlap their misses of the cache, as prefetches do.
            out[place] = convert(value, static_cast<std::uint32_t>(i));
        });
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

/// The least and the greatest of a sample of at least `few` keys.
std::pair<float, float> sampled_range(std::span<const float> keys) noexcept {
    float low = keys.front();
    float high = low;
    for (std::size_t i = 0; i < keys.size(); i += keys.size() / few) {
        low = std::min(low, keys[i]);
        high = std::max(high, keys[i]);
    }
    return {low, high};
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
            deal_out(
                items.size(), next, [items](std::size_t i) { return items[i]; },
                [=](std::uint64_t item) { return digit_of(item, digit); },
                [spare](std::uint64_t item, std::size_t, std::uint32_t place) { spare[place] = item; });
            items = {std::exchange(spare, items.data()), items.size()};
        }
    }
    return items;
}

void KeySorter::sort(std::span<const float> keys, std::uint32_t* order) {
    const std::size_t count = keys.size();
    if (count < few) {
        std::iota(order, order + count, 0U);
        insertion_sort(keys, order, few * few);
    } else if (!sort_spread_keys(keys, order)) {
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
bool KeySorter::sort_spread_keys(std::span<const float> keys, std::uint32_t* order) {
    const std::size_t count = keys.size();
    const auto [low, high] = sampled_range(keys);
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
    sprite_kernels().quantise(keys.data(), count, low - margin, scale, last_share, shares);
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
    scatter(std::span(shares, count), low_starts, mask, items,
            [bits](std::uint32_t share, std::uint32_t place) { return place << bits | share >> bits; });
    scatter(std::span(items, count), high_starts, mask, order,
            [bits](std::uint32_t item, std::uint32_t) { return item >> bits; });
    return insertion_sort(keys, order, count);
}

void PileSorter::sort(const Jobs& jobs, std::span<const float> keys, std::uint32_t* order) {
    const std::size_t count = jobs.count_for(keys.size());
    workers_.resize(std::max(workers_.size(), count));
    const std::pair<float, float> range = count > 1 ? sampled_range(keys) : std::pair(0.0F, 1.0F);
    const float scale = piles / (range.second - range.first);
    if (count == 1 || !std::isnormal(scale)) {
        return workers_[0].sorter.sort(keys, order);
    }
    const std::span<Worker> workers(workers_.data(), count);
    jobs.share(count, keys.size(), [&](std::size_t job, Range own) {
        std::uint32_t* const pile_of = order + own.first;
        sprite_kernels().quantise(&keys[own.first], own.size(), range.first, scale, piles - 1, pile_of);
        workers[job].deal(keys, own, pile_of);
    });
    PileStarts starts{};
    for (const Worker& worker : workers) {
        std::ranges::transform(starts, worker.starts, starts.begin(), std::plus());
    }
    // A job takes the piles that begin in its share of the keys.
    jobs.share(count, keys.size(), [&](std::size_t job, Range own) {
        for (auto start = std::ranges::lower_bound(starts, own.first); *start < own.end; ++start) {
            workers[job].sort_pile(workers, static_cast<std::size_t>(start - starts.begin()),
                                   {order + start[0], order + start[1]});
        }
    });
}

void PileSorter::Worker::deal(std::span<const float> keys, Range own, const std::uint32_t* pile_of) {
    PileStarts next{};
    std::for_each_n(pile_of, own.size(), [&next](std::uint32_t pile) { ++next[pile + 1]; });
    std::partial_sum(next.begin(), next.end(), next.begin());
    starts = next;
    Item* const items = dealt.room_for(own.size());
    deal_out(
        own.size(), next, [pile_of](std::size_t i) { return pile_of[i]; }, std::identity(),
        [=](std::uint32_t, std::size_t i, std::uint32_t place) {
            prefetch_beyond(items + place, 128);
            items[place] = {keys[own.first + i], static_cast<std::uint32_t>(own.first + i)};
        });
}

/// Each job's keys come after those of the one before, so equals keep their order.
void PileSorter::Worker::sort_pile(std::span<const Worker> all, std::size_t pile, std::span<std::uint32_t> order) {
    float* key = pile_keys.room_for(order.size());
    std::uint32_t* place = pile_places.room_for(order.size());
    for (const Worker& dealer : all) {
        const Item* const items = dealer.dealt.data();
        for (const Item& item : std::span(items + dealer.starts[pile], items + dealer.starts[pile + 1])) {
            prefetch_beyond(&item, 1024);
            *key++ = item.key;
            *place++ = item.place;
        }
    }
    std::uint32_t* const sorted = pile_order.room_for(order.size());
    sorter.sort({pile_keys.data(), order.size()}, sorted);
    std::transform(sorted, sorted + order.size(), order.begin(),
                   [listed = pile_places.data()](auto i) { return listed[i]; });
}

} // namespace flipsheet
