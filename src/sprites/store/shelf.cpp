#include "sprites/store/shelf.hpp"
#include "core/assert.hpp"

#include <algorithm>
#include <bit>

namespace flipsheet {

/// How many slabs begin at or before an address.
std::size_t Shelf::count_up_to(const std::byte* address) const noexcept {
    return static_cast<std::size_t>(std::ranges::upper_bound(slabs_, address, {}, &Slab::first) - slabs_.begin());
}

void Shelf::add_slab() {
    constexpr std::size_t cache_line = 64;
    const std::size_t count = std::clamp<std::size_t>(taken_ / 2, 1, 32); // Each leap to the next slab is a wait.
    std::size_t room = count * array_bytes_ + cache_line;
    std::unique_ptr<std::byte[]> memory(new std::byte[room]);
    void* start = memory.get();
    auto* const first = static_cast<std::byte*>(std::align(cache_line, count * array_bytes_, start, room));
    const std::uint32_t all = ~0U >> (32 - count);
    const std::size_t place = count_up_to(first);
    slabs_.insert(slabs_.begin() + static_cast<std::ptrdiff_t>(place), {std::move(memory), first, all, all});
    first_open_ = place;
    idle_ += count;
}

std::byte* Shelf::take() {
    while (first_open_ < slabs_.size() && slabs_[first_open_].spare == 0) {
        ++first_open_;
    }
    if (first_open_ == slabs_.size()) {
        add_slab();
    }
    Slab& slab = slabs_[first_open_];
    idle_ -= slab.spare == slab.all ? std::popcount(slab.all) : 0;
    std::byte* const array = slab.first + std::countr_zero(slab.spare) * array_bytes_;
    slab.spare &= slab.spare - 1;
    ++taken_;
    return array;
}

void Shelf::give_back(const std::byte* array) noexcept {
    const std::size_t place = count_up_to(array) - 1;
    Slab& slab = slabs_[place];
    const std::uint32_t bit = 1U << (static_cast<std::size_t>(array - slab.first) / array_bytes_);
    FLIPSHEET_ASSERT((slab.all & ~slab.spare & bit) != 0);
    slab.spare |= bit;
    idle_ += slab.spare == slab.all ? std::popcount(slab.all) : 0;
    first_open_ = std::min(first_open_, place);
    --taken_;
}

void Shelf::trim() noexcept {
    std::erase_if(slabs_, [](const Slab& slab) { return slab.spare == slab.all; });
    first_open_ = idle_ = 0;
}

} // namespace flipsheet
