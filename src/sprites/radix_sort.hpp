#pragma once

#include <cstdint>
#include <vector>

namespace flipsheet {

/// Sorts by the upper 32 bits, keeping the order of equals. `spare` is working memory.
void sort_by_upper_half(std::vector<std::uint64_t>& items, std::vector<std::uint64_t>& spare);

} // namespace flipsheet
