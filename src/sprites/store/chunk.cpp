#include "sprites/store/chunk.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

namespace flipsheet {
namespace {

/// Calls `visit(size)`, with a constant wherever it can be, so that each copy of a value is a few instructions.
FLIPSHEET_INLINE void with_size(std::size_t size, auto visit) {
    switch (size) {
    case 1: return visit(std::integral_constant<std::size_t, 1>());
    case 2: return visit(std::integral_constant<std::size_t, 2>());
    case 4: return visit(std::integral_constant<std::size_t, 4>());
    case 8: return visit(std::integral_constant<std::size_t, 8>());
    case 12: return visit(std::integral_constant<std::size_t, 12>());
    case 16: return visit(std::integral_constant<std::size_t, 16>());
    case 24: return visit(std::integral_constant<std::size_t, 24>());
    default: return visit(size);
    }
}

} // namespace

Shelf& ColumnPool::shelf_of(std::size_t index, std::size_t capacity) {
    return shelves_.try_emplace({index, capacity}, initial_[index].size() * capacity).first->second;
}

void ColumnPool::trim() noexcept {
    std::size_t idle = 0;
    std::size_t taken = 0;
    for (const auto& [key, shelf] : shelves_) {
        idle += shelf.idle_bytes();
        taken += shelf.taken_bytes();
    }
    if (idle > taken / 2 + (std::size_t{1} << 20U)) {
        std::ranges::for_each(shelves_, [](auto& entry) { entry.second.trim(); });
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
    FLIPSHEET_ASSERT(chunk.columns[index] == nullptr && chunk.capacity > 0);
    chunk.columns[index] = shelf_of(index, chunk.capacity).take();
    chunk.present.flip(index);
    chunk.needs |= changes_[index];
    fill(chunk.columns[index], index, 0, chunk.capacity);
}

void ColumnPool::grow(Chunk& chunk, std::size_t capacity) {
    chunk.present.for_each([&](std::size_t index) {
        std::byte* const larger = shelf_of(index, capacity).take();
        std::memcpy(larger, chunk.columns[index], initial_[index].size() * chunk.count);
        fill(larger, index, chunk.count, capacity);
        shelf_of(index, chunk.capacity).give_back(std::exchange(chunk.columns[index], larger));
    });
    chunk.capacity = static_cast<std::uint16_t>(capacity);
}

void ColumnPool::remove(Chunk& chunk, std::size_t index) {
    shelf_of(index, chunk.capacity).give_back(std::exchange(chunk.columns[index], nullptr));
    chunk.present.flip(index);
}

void ColumnPool::release_unused(Chunk& chunk, Changes changed) {
    const Changes optional =
        (change::matrix | change::tint | change::effects | change::mask | change::shake) & chunk.needs;
    if ((changed & optional) == 0) {
        return;
    }
    chunk.needs = 0;
    chunk.present.for_each([&](std::size_t index) {
        const std::span<const std::byte> initial = initial_[index];
        const std::byte* values = chunk.columns[index];
        if ((changes_[index] & changed & optional) != 0 && std::memcmp(values, initial.data(), initial.size()) == 0 &&
            std::memcmp(values, values + initial.size(), (chunk.count - 1U) * initial.size()) == 0) {
            remove(chunk, index);
        } else {
            chunk.needs |= changes_[index];
        }
    });
}

void ColumnPool::release(Chunk& chunk) {
    chunk.present.for_each([&](std::size_t index) { remove(chunk, index); });
    chunk.count = chunk.gaps = chunk.capacity = 0;
    chunk.needs = 0;
}

void ColumnPool::copy_rows(const Chunk& from, std::span<const std::uint16_t> rows, Chunk& to, std::size_t first) {
    FLIPSHEET_ASSERT(first + rows.size() <= to.capacity);
    from.present.for_each([&](std::size_t index) {
        if (to.columns[index] == nullptr) {
            add(to, index);
        }
        with_size(initial_[index].size(), [&, source = from.columns[index]](auto size) {
            std::byte* target = to.columns[index] + first * size;
            for (const std::size_t row : rows) {
                std::memmove(target, source + row * size, size);
                target += size;
            }
        });
    });
}

void ColumnPool::move_row(Chunk& from, std::size_t from_row, Chunk& to, std::size_t to_row) {
    if (to.present.words != from.present.words) [[unlikely]] {
        from.present.for_each([&](std::size_t index) { to.columns[index] != nullptr ? void() : add(to, index); });
    }
    to.present.for_each([&](std::size_t index) {
        with_size(initial_[index].size(),
                  [&, initial = initial_[index].data(), source = from.columns[index]](auto size) {
                      std::memcpy(&to.columns[index][to_row * size],
                                  source != nullptr ? source + from_row * size : initial, size);
                      if (source != nullptr) {
                          std::memcpy(source + from_row * size, initial, size);
                      }
                  });
    });
}

void ColumnPool::clear_row(Chunk& chunk, std::size_t row, const ColumnSet& kept) const noexcept {
    (chunk.present - kept).for_each([&](std::size_t index) {
        with_size(initial_[index].size(),
                  [&](auto size) { std::memcpy(&chunk.columns[index][row * size], initial_[index].data(), size); });
    });
}

void ColumnPool::truncate(Chunk& chunk, std::size_t count) const noexcept {
    chunk.present.for_each([&](std::size_t index) { fill(chunk.columns[index], index, count, chunk.count); });
    chunk.count = static_cast<std::uint16_t>(count);
}

} // namespace flipsheet
