#include "scene/playback/countdown.hpp"

#include <limits>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "scene/playback/countdown_vector.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

#include "sprites/mask_bits_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace flipsheet::HWY_NAMESPACE {

constexpr std::int32_t largest = std::numeric_limits<std::int32_t>::max(); // Also `countdown::stopped`.

void scale_ticks(const std::uint64_t* rates, std::size_t count, std::uint32_t* fractions, std::int32_t* ticks) {
#if HWY_TARGET == HWY_SCALAR
    scalar_countdown_kernels.scale(rates, count, fractions, ticks);
#else
    // Each row has a 64-bit lane. A rate's low half multiplies the step into ticks and a remainder, and its high half
    // into ticks alone.
    const hn::CappedTag<std::uint64_t, 8> wide;
    const hn::Repartition<std::uint32_t, decltype(wide)> halves;
    const hn::Rebind<std::uint32_t, decltype(wide)> narrow;
    const hn::RebindToSigned<decltype(wide)> signed_wide;
    auto* const whole_ticks = reinterpret_cast<std::uint32_t*>(ticks);
    for (std::size_t row = 0; row < count; row += hn::Lanes(wide)) {
        const auto rate = hn::LoadU(wide, rates + row);
        const auto step = hn::BitCast(halves, hn::PromoteTo(wide, hn::LoadU(narrow, whole_ticks + row)));
        const auto low = hn::Add(hn::MulEven(step, hn::BitCast(halves, rate)),
                                 hn::PromoteTo(wide, hn::LoadU(narrow, fractions + row)));
        const auto whole =
            hn::Add(hn::MulEven(step, hn::BitCast(halves, hn::ShiftRight<32>(rate))), hn::ShiftRight<32>(low));
        const auto limited = hn::Min(hn::BitCast(signed_wide, whole), hn::Set(signed_wide, largest));
        hn::StoreU(hn::TruncateTo(narrow, low), narrow, fractions + row);
        hn::StoreU(hn::TruncateTo(narrow, hn::BitCast(wide, limited)), narrow, whole_ticks + row);
    }
#endif
}

void count_down(const std::int32_t* ticks, std::size_t count, std::int32_t* countdowns, std::uint8_t* bits) {
    const hn::CappedTag<std::int32_t, 8> d;
    for (std::size_t first = 0; first < count; first += 8) {
        unsigned byte = 0;
        for (std::size_t i = 0; i < 8; i += hn::Lanes(d)) {
            const auto before = hn::LoadU(d, countdowns + first + i);
            const auto stopped = hn::Eq(before, hn::Set(d, largest));
            const auto after = hn::Sub(before, hn::IfThenZeroElse(stopped, hn::LoadU(d, ticks + first + i)));
            hn::StoreU(after, d, countdowns + first + i);
            byte |= mask_bits(d, hn::Lt(after, hn::Set(d, 1))) << i;
        }
        bits[first / 8] = static_cast<std::uint8_t>(byte);
    }
}

} // namespace flipsheet::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace flipsheet {

HWY_EXPORT(scale_ticks);
HWY_EXPORT(count_down);

const CountdownKernels vector_countdown_kernels{FLIPSHEET_DISPATCH(scale_ticks), FLIPSHEET_DISPATCH(count_down)};

} // namespace flipsheet
#endif
