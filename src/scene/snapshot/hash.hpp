#pragma once

#define XXH_INLINE_ALL // Compiles it in privately, so there is nothing to link and nothing to clash with a host's copy.
#include <xxhash.h>

#include <cstddef>
#include <cstdint>
#include <span>

namespace flipsheet {

/// The hash by which the snapshot format is defined: XXH64 with a seed of 0.
inline std::uint64_t hash_bytes(std::span<const std::byte> bytes) noexcept {
    return XXH64(bytes.data(), bytes.size(), 0);
}

} // namespace flipsheet
