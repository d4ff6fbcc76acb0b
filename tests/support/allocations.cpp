#include "support/allocations.hpp"

#include <cstdlib>
#include <cstring>
#include <new>

namespace {

thread_local flipsheet::test::Allocations totals;

/// Each block begins with its size.
constexpr std::size_t header = alignof(std::max_align_t);

} // namespace

flipsheet::test::Allocations flipsheet::test::allocations() noexcept { return totals; }

void* operator new(std::size_t size, const std::nothrow_t& /*unused*/) noexcept {
    auto* block = static_cast<std::byte*>(std::malloc(header + size));
    if (block == nullptr) {
        return nullptr;
    }
    std::memcpy(block, &size, sizeof size);
    ++totals.count;
    totals.live_bytes += size;
    return block + header;
}

void* operator new(std::size_t size) {
    void* memory = operator new(size, std::nothrow);
    return memory != nullptr ? memory : throw std::bad_alloc();
}

void operator delete(void* memory) noexcept {
    if (memory != nullptr) {
        std::byte* block = static_cast<std::byte*>(memory) - header;
        std::size_t size = 0;
        std::memcpy(&size, block, sizeof size);
        totals.live_bytes -= size;
        std::free(block);
    }
}

void operator delete(void* memory, std::size_t /*size*/) noexcept { operator delete(memory); }
