#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace flipsheet {

/// XXH64 with a seed of 0. The snapshot format is defined by it, so it is here rather than in a dependency.
std::uint64_t hash_bytes(std::span<const std::byte> bytes) noexcept;

} // namespace flipsheet
