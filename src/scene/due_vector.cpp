#include "scene/due.hpp"

#include <array>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "scene/due_vector.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace flipsheet::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

/// For each byte, the places of its set bits.
constexpr auto places_of_bits = [] {
    std::array<std::array<std::uint16_t, 8>, 256> table{};
    for (std::size_t byte = 0; byte < table.size(); ++byte) {
        for (std::uint16_t bit = 0, found = 0; bit < 8; ++bit) {
            if ((byte >> bit & 1U) != 0) {
                table[byte][found++] = bit;
            }
        }
    }
    return table;
}();

std::size_t find_due(const std::uint64_t* due, std::size_t count, std::uint64_t now, std::uint16_t* places) {
    const hn::CappedTag<std::uint64_t, 8> ticks;
    const hn::RebindToSigned<decltype(ticks)> differences;
    const hn::CappedTag<std::uint16_t, 8> numbers;
    const auto next_tick = hn::Set(ticks, now + 1);
    const std::size_t whole = count / 8 * 8;
    std::size_t found = 0;
    for (std::size_t first = 0; first < whole; first += 8) {
        unsigned byte = 0;
        for (std::size_t i = 0; i < 8; i += hn::Lanes(ticks)) {
            const auto ahead = hn::BitCast(differences, hn::Sub(hn::LoadU(ticks, due + first + i), next_tick));
            std::array<std::uint8_t, 8> bits{};
            hn::StoreMaskBits(differences, hn::Lt(ahead, hn::Zero(differences)), bits.data());
            byte |= unsigned{bits[0]} << i;
        }
        for (std::size_t i = 0; i < 8; i += hn::Lanes(numbers)) {
            const auto base = hn::Set(numbers, static_cast<std::uint16_t>(first));
            hn::StoreU(hn::Add(hn::LoadU(numbers, &places_of_bits[byte][i]), base), numbers, places + found + i);
        }
        found += hwy::PopCount(byte);
    }
    const std::size_t end = found + find_due_scalar(due + whole, count - whole, now, places + found);
    for (; found < end; ++found) {
        places[found] = static_cast<std::uint16_t>(places[found] + whole);
    }
    return found;
}

} // namespace flipsheet::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace flipsheet {

HWY_EXPORT(find_due);

std::size_t find_due_vector(const std::uint64_t* due, std::size_t count, std::uint64_t now, std::uint16_t* places) {
    return HWY_DYNAMIC_DISPATCH(find_due)(due, count, now, places);
}

} // namespace flipsheet
#endif
