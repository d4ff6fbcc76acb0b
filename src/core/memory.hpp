#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <vector>

// In a call that is made for every sprite, the usual branch is `FLIPSHEET_INLINE`. The rare one is
// `FLIPSHEET_NOINLINE`, so that the usual one saves no registers for it.
#if defined(_MSC_VER)
#define FLIPSHEET_INLINE __forceinline
#define FLIPSHEET_NOINLINE __declspec(noinline)
#else
#define FLIPSHEET_INLINE inline __attribute__((always_inline))
#define FLIPSHEET_NOINLINE __attribute__((noinline))
#endif

/// For a function that is compiled for one kind of processor, so that all it calls is too.
#if defined(__GNUC__)
#define FLIPSHEET_FLATTEN __attribute__((flatten))
#else
#define FLIPSHEET_FLATTEN
#endif

/// For a loop whose body is so short that counting would be a third of its work.
#if defined(__GNUC__)
#define FLIPSHEET_UNROLL _Pragma("GCC unroll 4")
#else
#define FLIPSHEET_UNROLL
#endif

namespace flipsheet {

/// Asks for memory that will soon be needed, so that several misses of the cache overlap. It need not exist.
inline void prefetch([[maybe_unused]] const void* address) noexcept {
#if defined(__GNUC__)
    __builtin_prefetch(address);
    __asm__ volatile(""); // Or GCC takes a function that only prefetches for one without effect, and drops its calls.
#endif
}

/// The same for what lies some bytes further on, which may be past the end of an array.
inline void prefetch_beyond(const void* address, std::size_t bytes) noexcept {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): arithmetic on a pointer may not leave its array.
    prefetch(reinterpret_cast<const void*>(reinterpret_cast<std::uintptr_t>(address) + bytes));
}

/// The same for a short array. The processor would not foresee the leap to it.
template <class Value> void prefetch_all(const Value* values, std::size_t count) noexcept {
    for (std::size_t byte = 0; count > 0 && byte < count * sizeof(Value) + 48; byte += 64) { // It may begin mid-line.
        prefetch_beyond(values, byte);
    }
}

/// Unlike `==`, this tells the two zeros apart, and finds a NaN equal to itself.
template <class Value> bool same_bits(const Value& a, const Value& b) noexcept {
    return std::memcmp(static_cast<const void*>(&a), static_cast<const void*>(&b), sizeof a) == 0;
}

/// Frees a vector's memory if it has room for far more than `needed` values. Its content is then lost.
template <class Value> bool release_if_oversized(std::vector<Value>& values, std::size_t needed) noexcept {
    const bool oversized = values.capacity() > 4 * needed + 4096;
    if (oversized) {
        values = std::vector<Value>();
    }
    return oversized;
}

/// Working memory that is written before it is read. Unlike a vector, it is not cleared or copied when it grows.
template <class Value> class WorkArray {
public:
    /// Room for `count` values, whose content is unspecified.
    Value* room_for(std::size_t count) {
        if (count > capacity_) {
            *this = {};
            values_.reset(new Value[count + count / 4]); // NOLINT(modernize-make-unique): that would clear them.
            capacity_ = count + count / 4;
        }
        return values_.get();
    }
    [[nodiscard]] Value* data() const noexcept { return values_.get(); }
    Value& operator[](std::size_t i) const noexcept { return values_[i]; }

    void release_if_oversized(std::size_t needed) noexcept {
        if (capacity_ > 4 * needed + 4096) {
            *this = {};
        }
    }

private:
    std::unique_ptr<Value[]> values_;
    std::size_t capacity_ = 0;
};

} // namespace flipsheet
