#include "scene/playback/countdown.hpp"
#include "anim/fixed.hpp"
#include "scene/playback/playback_columns.hpp"
#include "sprites/kernels.hpp"

namespace flipsheet {
namespace {

void scale_ticks(const std::uint64_t* rates, std::size_t count, std::uint32_t* fractions, std::int32_t* ticks) {
    for (std::size_t row = 0; row < count; ++row) {
        ticks[row] = static_cast<std::int32_t>(std::min<std::int64_t>(
            fixed::scale(ticks[row], rates[row], fractions[row]), std::numeric_limits<std::int32_t>::max()));
    }
}

void count_down(const std::int32_t* ticks, std::size_t count, std::int32_t* countdowns, std::uint8_t* bits) {
    for (std::size_t first = 0; first < count; first += 8) {
        unsigned byte = 0;
        for (std::size_t row = first; row < first + 8; ++row) {
            countdowns[row] -= countdowns[row] != countdown::stopped ? ticks[row] : 0;
            byte |= (countdowns[row] <= 0 ? 1U : 0U) << (row - first);
        }
        bits[first / 8] = static_cast<std::uint8_t>(byte);
    }
}

} // namespace

const CountdownKernels scalar_countdown_kernels{scale_ticks, count_down};

const CountdownKernels& countdown_kernels() noexcept {
#ifdef FLIPSHEET_HIGHWAY
    return use_vector_kernels() ? vector_countdown_kernels : scalar_countdown_kernels;
#else
    return scalar_countdown_kernels;
#endif
}

} // namespace flipsheet
