#pragma once

#include <cstddef>
#include <cstdint>

namespace flipsheet {

/// Writes the places, among `count`, whose tick is not after `now`, and returns how many there are.
/// `places` has room for `count` + `due_slack`. Both forms give the same results.
using FindDue = std::size_t (*)(const std::uint64_t* due, std::size_t count, std::uint64_t now, std::uint16_t* places);
inline constexpr std::size_t due_slack = 8;

FindDue due_kernel(bool vectorised) noexcept;

std::size_t find_due_scalar(const std::uint64_t* due, std::size_t count, std::uint64_t now, std::uint16_t* places);
/// Only where Highway is.
std::size_t find_due_vector(const std::uint64_t* due, std::size_t count, std::uint64_t now, std::uint16_t* places);

} // namespace flipsheet
