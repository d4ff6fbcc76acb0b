// Included once for each of Highway's targets, after <hwy/highway.h>, so it has no include guard.

#include <array>
#include <cstdint>

/// A function that calls whichever form of a kernel suits the processor.
#define FLIPSHEET_DISPATCH(kernel) [](auto... arguments) { return HWY_DYNAMIC_DISPATCH(kernel)(arguments...); }

HWY_BEFORE_NAMESPACE();
namespace flipsheet::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// A bit for each lane of a mask of up to 8 lanes.
template <class Tag> HWY_INLINE unsigned mask_bits(Tag d, hn::Mask<Tag> mask) {
    std::array<std::uint8_t, 8> bits{};
    hn::StoreMaskBits(d, mask, bits.data());
    return bits[0];
}

} // namespace flipsheet::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
