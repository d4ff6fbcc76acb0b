#pragma once

#include <cstddef>
#include <cstdint>

namespace flipsheet {

/// The loops of an update that have a vector form. Both forms give the same results.
/// Each may go on to the next multiple of 16 rows.
struct CountdownKernels {
    /// Turns the ticks of each row's step into whole ticks of its clip's time, at most `INT32_MAX`, and keeps the
    /// remainder in `fractions`. No step is negative.
    void (*scale)(const std::uint64_t* rates, std::size_t count, std::uint32_t* fractions, std::int32_t* ticks);
    /// Takes `ticks` from each countdown that is not `stopped`, and sets a bit for each that has run out.
    void (*count_down)(const std::int32_t* ticks, std::size_t count, std::int32_t* countdowns, std::uint8_t* bits);
};

const CountdownKernels& countdown_kernels() noexcept;

extern const CountdownKernels scalar_countdown_kernels;
extern const CountdownKernels vector_countdown_kernels; ///< Only where Highway is.

} // namespace flipsheet
