#include "sprites/store/chunk.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

namespace flipsheet {
namespace {

template <class Visit> void for_each_column(const Chunk& chunk, Visit visit) {
    for (std::uint64_t rest = chunk.present; rest != 0; rest &= rest - 1) {
        visit(static_cast<std::size_t>(std::countr_zero(rest)));
    }
}

/// `size` is a constant wherever it can be, so that each copy is a few instructions.
template <class Size>
void copy_values(const std::byte* from, std::span<const std::uint16_t> rows, std::byte* to, Size size) noexcept {
    for (const std::size_t row : rows) {
        std::memmove(to, from + row * size, size);
        to += size;
    }
}

template <std::size_t Size> constexpr std::integral_constant<std::size_t, Size> constant_size{};

} // namespace

ColumnPool::Spares& ColumnPool::spares_of(std::size_t bytes) {
    const auto found = std::ranges::find(spares_, bytes, &Spares::bytes);
    return found != spares_.end() ? *found : spares_.emplace_back(Spares{bytes, {}});
}

ColumnMemory ColumnPool::take(std::size_t bytes) {
    std::vector<ColumnMemory>& arrays = spares_of(bytes).arrays;
    used_bytes_ += bytes;
    if (arrays.empty()) {
        return ColumnMemory(new std::byte[bytes]);
    }
    ColumnMemory array = std::move(arrays.back());
    arrays.pop_back();
    spare_bytes_ -= bytes;
    return array;
}

void ColumnPool::give_back(ColumnMemory array, std::size_t bytes) {
    spares_of(bytes).arrays.push_back(std::move(array));
    used_bytes_ -= bytes;
    spare_bytes_ += bytes;
}

void ColumnPool::trim() noexcept {
    if (spare_bytes_ > used_bytes_ / 2 + (std::size_t{1} << 20U)) {
        spares_.clear();
        spare_bytes_ = 0;
    }
}

void ColumnPool::fill(std::byte* array, std::size_t index, std::size_t first, std::size_t end) const noexcept {
    const std::span<const std::byte> value = initial_[index];
    std::byte* const start = array + first * value.size();
    const std::size_t total = (end - first) * value.size();
    std::memcpy(start, value.data(), std::min(value.size(), total));
    for (std::size_t done = value.size(); done < total; done *= 2) {
        std::memcpy(start + done, start, std::min(done, total - done));
    }
}

void ColumnPool::add(Chunk& chunk, std::size_t index) {
    FLIPSHEET_ASSERT(!chunk.columns[index] && chunk.capacity > 0);
    chunk.columns[index] = take(initial_[index].size() * chunk.capacity);
    chunk.present |= std::uint64_t{1} << index;
    fill(chunk.columns[index].get(), index, 0, chunk.capacity);
}

void ColumnPool::grow(Chunk& chunk, std::size_t capacity) {
    for_each_column(chunk, [&](std::size_t index) {
        const std::size_t size = initial_[index].size();
        ColumnMemory larger = take(size * capacity);
        std::memcpy(larger.get(), chunk.columns[index].get(), size * chunk.count);
        fill(larger.get(), index, chunk.count, capacity);
        give_back(std::exchange(chunk.columns[index], std::move(larger)), size * chunk.capacity);
    });
    chunk.capacity = static_cast<std::uint16_t>(capacity);
}

void ColumnPool::release(Chunk& chunk) {
    for_each_column(chunk, [&](std::size_t index) {
        give_back(std::move(chunk.columns[index]), initial_[index].size() * chunk.capacity);
    });
    chunk.present = 0;
    chunk.count = chunk.gaps = chunk.capacity = 0;
}

void ColumnPool::copy_rows(const Chunk& from, std::span<const std::uint16_t> rows, Chunk& to, std::size_t first) {
    FLIPSHEET_ASSERT(first + rows.size() <= to.capacity);
    for_each_column(from, [&](std::size_t index) {
        if (!to.columns[index]) {
            add(to, index);
        }
        const std::size_t size = initial_[index].size();
        const std::byte* source = from.columns[index].get();
        std::byte* target = to.columns[index].get() + first * size;
        switch (size) {
        case 1: return copy_values(source, rows, target, constant_size<1>);
        case 2: return copy_values(source, rows, target, constant_size<2>);
        case 4: return copy_values(source, rows, target, constant_size<4>);
        case 8: return copy_values(source, rows, target, constant_size<8>);
        case 12: return copy_values(source, rows, target, constant_size<12>);
        default: return copy_values(source, rows, target, size);
        }
    });
}

void ColumnPool::clear_row(Chunk& chunk, std::size_t row) const noexcept {
    for_each_column(chunk, [&](std::size_t index) { fill(chunk.columns[index].get(), index, row, row + 1); });
}

void ColumnPool::truncate(Chunk& chunk, std::size_t count) const noexcept {
    for_each_column(chunk, [&](std::size_t index) { fill(chunk.columns[index].get(), index, count, chunk.count); });
    chunk.count = static_cast<std::uint16_t>(count);
}

} // namespace flipsheet
