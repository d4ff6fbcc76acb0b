#pragma once

#include <cstdint>
#include <vector>

namespace flipsheet {

template <class Key> struct Keyed {
    Key key;
    std::uint32_t value;
};

/// Sorts in linear time, keeping the order of equals. `spare` is working memory. No key is NaN.
void sort_by_key(std::vector<Keyed<std::uint32_t>>& items, std::vector<Keyed<std::uint32_t>>& spare);
void sort_by_key(std::vector<Keyed<float>>& items, std::vector<Keyed<float>>& spare);

} // namespace flipsheet
