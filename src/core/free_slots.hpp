#pragma once

#include "core/assert.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

namespace flipsheet {

/// The slots that can be used again. The lowest goes first, so the order in which they were freed never shows.
class FreeSlots {
public:
    [[nodiscard]] std::size_t size() const noexcept { return size_; }

    /// Lets `add` take any slot below `count` without allocating.
    void cover(std::size_t count) {
        if (count > bits_.size() * word) {
            bits_.resize((count + word - 1) / word);
            summary_.resize((bits_.size() + word - 1) / word);
        }
    }

    void add(std::uint32_t slot) noexcept {
        bits_[slot / word] |= std::uint64_t{1} << (slot % word);
        summary_[slot / word / word] |= std::uint64_t{1} << (slot / word % word);
        first_ = size_ == 0 ? slot / word / word : std::min<std::size_t>(first_, slot / word / word);
        ++size_;
    }

    std::uint32_t take() noexcept {
        FLIPSHEET_ASSERT(size_ > 0);
        while (summary_[first_] == 0) {
            ++first_;
        }
        const std::size_t place = first_ * word + std::countr_zero(summary_[first_]);
        const auto slot = static_cast<std::uint32_t>(place * word + std::countr_zero(bits_[place]));
        bits_[place] &= bits_[place] - 1;
        if (bits_[place] == 0) {
            summary_[first_] &= summary_[first_] - 1;
        }
        --size_;
        return slot;
    }

    void clear() noexcept {
        bits_.clear();
        summary_.clear();
        first_ = size_ = 0;
    }

private:
    static constexpr std::size_t word = 64;

    std::vector<std::uint64_t> bits_;
    std::vector<std::uint64_t> summary_; ///< A bit for each word of `bits_` that is not zero.
    std::size_t first_ = 0;              ///< No word of `summary_` before this has a bit set.
    std::size_t size_ = 0;
};

} // namespace flipsheet
