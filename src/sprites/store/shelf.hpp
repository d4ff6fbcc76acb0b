#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

namespace flipsheet {

/// Owns arrays of one size. Those that are taken one after another mostly lie end to end, in a *slab*. So a pass over
/// one column of many chunks reads memory in order, which the processor foresees.
class Shelf {
public:
    explicit Shelf(std::size_t array_bytes) noexcept : array_bytes_(array_bytes) {}

    [[nodiscard]] std::byte* take();
    void give_back(const std::byte* array) noexcept;
    /// Frees the slabs of which nothing is taken.
    void trim() noexcept;

    [[nodiscard]] std::size_t taken_bytes() const noexcept { return taken_ * array_bytes_; }
    /// What `trim` would free.
    [[nodiscard]] std::size_t idle_bytes() const noexcept { return idle_ * array_bytes_; }

private:
    struct Slab {
        std::unique_ptr<std::byte[]> memory;
        std::byte* first;    ///< The first array, which begins a line of the cache.
        std::uint32_t all;   ///< A bit for each array.
        std::uint32_t spare; ///< Those that are not taken.
    };

    [[nodiscard]] std::size_t count_up_to(const std::byte* address) const noexcept;
    void add_slab();

    std::size_t array_bytes_;
    std::vector<Slab> slabs_;    ///< In order of address.
    std::size_t first_open_ = 0; ///< No slab before this has a spare array.
    std::size_t taken_ = 0;
    std::size_t idle_ = 0; ///< Arrays in slabs of which nothing is taken.
};

} // namespace flipsheet
