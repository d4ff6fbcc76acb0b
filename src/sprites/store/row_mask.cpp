#include "sprites/store/row_mask.hpp"

#include <cstring>

namespace flipsheet {
namespace {

struct BitsOfByte {
    std::array<std::array<std::uint16_t, 8>, 256> places{};
    std::array<std::uint8_t, 256> counts{};
};

constexpr BitsOfByte bits_of_byte = [] {
    BitsOfByte table;
    for (std::size_t byte = 0; byte < table.counts.size(); ++byte) {
        for (std::uint16_t bit = 0; bit < 8; ++bit) {
            if ((byte >> bit & 1U) != 0) {
                table.places[byte][table.counts[byte]++] = bit;
            }
        }
    }
    return table;
}();

} // namespace

// Eight rows at a time, with no branch to mispredict. Each 64-bit number holds four row numbers.
std::size_t RowMask::list(std::uint16_t* rows) const noexcept {
    constexpr std::uint64_t each = 0x0001'0001'0001'0001U;
    std::size_t found = 0;
    for (std::size_t word = 0; word < words.size(); ++word) {
        const std::uint64_t bits = words[word];
        for (std::size_t shift = 0; bits != 0 && shift < 64; shift += 8) {
            const std::size_t byte = bits >> shift & 0xFFU;
            std::array<std::uint64_t, 2> numbers; // NOLINT: the copy fills it.
            std::memcpy(numbers.data(), bits_of_byte.places[byte].data(), sizeof numbers);
            numbers[0] += (word * 64 + shift) * each;
            numbers[1] += (word * 64 + shift) * each;
            std::memcpy(rows + found, numbers.data(), sizeof numbers);
            found += bits_of_byte.counts[byte];
        }
    }
    return found;
}

} // namespace flipsheet
