#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

namespace flipsheet {

/// A sprite's place in every column, and the index of its handle. It never moves.
using Slot = std::uint32_t;
inline constexpr Slot no_slot = ~Slot{0};

/// Slots come in chunks: the unit in which changes are tracked and seldom-used columns are allocated.
inline constexpr std::size_t chunk_size = 1024;

constexpr std::size_t chunks_for(std::size_t slots) noexcept { return (slots + chunk_size - 1) / chunk_size; }

/// Makes room for `size` values. Growing by a fifth is still amortised, and wastes less than doubling.
template <class Value> void make_room(std::vector<Value>& column, std::size_t size) {
    if (size > column.capacity()) {
        column.reserve(std::max(size, column.capacity() + column.capacity() / 5 + 16));
    }
}

template <class Value> inline void append(std::vector<Value>& column, const Value& value) {
    if (column.size() == column.capacity()) [[unlikely]] {
        make_room(column, column.size() + 1);
    }
    column.push_back(value);
}

/// Asks for memory that will soon be needed, so that several misses of the cache overlap. It need not exist.
inline void prefetch([[maybe_unused]] const void* address, [[maybe_unused]] std::size_t bytes_on = 0) noexcept {
#if defined(__GNUC__)
    __builtin_prefetch(reinterpret_cast<const void*>(reinterpret_cast<std::uintptr_t>(address) + bytes_on));
    __asm__ volatile(""); // Or GCC takes a function that only prefetches for one without effect, and drops its calls.
#endif
}

/// A column that takes no memory for a chunk whose slots all have the default value.
template <class Value> class LazyColumn {
public:
    using Chunk = std::array<Value, chunk_size>;

    const Value& operator[](Slot slot) const noexcept {
        const Chunk* values = chunk(slot / chunk_size);
        return values != nullptr ? (*values)[slot % chunk_size] : absent_;
    }

    /// Whether every slot has always had the default value.
    [[nodiscard]] bool unused() const noexcept { return chunks_.empty(); }

    /// What equals the default is stored as the default, as a snapshot has it: a negative zero loses its sign.
    void set(Slot slot, const Value& value) {
        if (!(value == Value{})) {
            edit(slot) = value;
        } else if (chunk(slot / chunk_size) != nullptr) {
            edit(slot) = absent_;
        }
    }

    Value& edit(Slot slot) {
        const std::size_t number = slot / chunk_size;
        if (chunk(number) == nullptr) [[unlikely]] {
            allocate(number);
        }
        return (*chunks_[number])[slot % chunk_size];
    }

    /// Null if it was never needed.
    [[nodiscard]] const Chunk* chunk(std::size_t number) const noexcept {
        return number < chunks_.size() ? chunks_[number].get() : nullptr;
    }

    /// Calls `visit(slot, value)` for each value that is not the default, in order of slots.
    template <class Visit> void for_each(Visit visit) const {
        for (std::size_t number = 0; number < chunks_.size(); ++number) {
            for (std::size_t i = 0; chunks_[number] && i < chunk_size; ++i) {
                if (const Value& value = (*chunks_[number])[i]; !(value == Value{})) {
                    visit(static_cast<Slot>(number * chunk_size + i), value);
                }
            }
        }
    }

    /// Keeps the memory.
    void clear() {
        for (const auto& values : chunks_) {
            if (values) {
                values->fill(Value{});
            }
        }
    }

private:
    void allocate(std::size_t number) {
        chunks_.resize(std::max(chunks_.size(), number + 1));
        chunks_[number] = std::make_unique<Chunk>();
    }

    std::vector<std::unique_ptr<Chunk>> chunks_;
    Value absent_{};
};

} // namespace flipsheet
