#include "anim/curves.hpp"
#include "scene/tweens/tween_loops.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "scene/tweens/tween_loops_vector.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

#include "sprites/mask_bits_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace flipsheet::HWY_NAMESPACE {
#include "scene/tweens/tween_loops_inl.hpp"

// Each of these leaves the places that fill no whole vector to the scalar loop.

void run_tween_clocks(const double* own_ticks, double ticks, Range places, double* times, RowMask* due) {
#if HWY_HAVE_FLOAT64
    const hn::CappedTag<double, 8> d;
    for (; places.size() >= 8; places.first += 8) {
        unsigned bits = 0;
        for (std::size_t i = places.first; i < places.first + 8; i += hn::Lanes(d)) {
            const auto time = hn::LoadU(d, times + i);
            const auto next = hn::Add(time, own_ticks != nullptr ? hn::LoadU(d, own_ticks + i) : hn::Set(d, ticks));
            const auto wakes = hn::Ge(next, hn::Zero(d));
            hn::StoreU(hn::IfThenElse(wakes, time, next), d, times + i);
            bits |= mask_bits(d, wakes) << (i - places.first);
        }
        due->bytes()[places.first / 8] = static_cast<std::uint8_t>(bits);
    }
#endif
    scalar_tween_loops.run_clocks(own_ticks, ticks, places, times, due);
}

void find_tween_shares(const double* zeros, const Pass* passes, const double* times, Range places, float* shares,
                       RowMask* due) {
#if HWY_HAVE_FLOAT64 && HWY_TARGET != HWY_SCALAR
    const hn::CappedTag<float, 8> d;
    const hn::Half<decltype(d)> half;
    const hn::Rebind<double, decltype(half)> wide;
    const auto since_start = [&](std::size_t i) HWY_ATTR {
        return hn::DemoteTo(half, hn::Sub(hn::LoadU(wide, times + i), hn::LoadU(wide, zeros + i)));
    };
    for (; places.size() >= 8; places.first += 8) {
        prefetch_beyond(zeros + places.first, 1024);
        prefetch_beyond(passes + places.first, 1024);
        unsigned bits = 0;
        for (std::size_t i = places.first; i < places.first + 8; i += hn::Lanes(d)) {
            const auto rounded =
                hn::ConcatEven(d, hn::LoadU(d, &passes[i + hn::Lanes(half)].rounded), hn::LoadU(d, &passes[i].rounded));
            const auto share = hn::Div(hn::Combine(d, since_start(i + hn::Lanes(half)), since_start(i)), rounded);
            hn::StoreU(share, d, shares + i);
            bits |= mask_bits(d, hn::Or(hn::Le(share, hn::Zero(d)), hn::Ge(share, hn::Set(d, 1))))
                    << (i - places.first);
        }
        due->bytes()[places.first / 8] = static_cast<std::uint8_t>(bits);
    }
#endif
    scalar_tween_loops.find_shares(zeros, passes, times, places, shares, due);
}

void move_tweened_points(const Motion<2>* motions, const float* shares, Range places, Vec2* points) {
#if HWY_TARGET != HWY_SCALAR
    // Each lane of 64 bits holds an x and a y, so that shuffles keep them together.
    const hn::ScalableTag<std::uint64_t> pairs;
    const hn::Repartition<float, decltype(pairs)> d;
    const hn::Rebind<std::uint32_t, decltype(pairs)> singles;
    for (std::size_t& i = places.first; places.size() >= hn::Lanes(pairs); i += hn::Lanes(pairs)) {
        prefetch_beyond(motions + i, 1024);
        prefetch_beyond(points + i, 512);
        hn::Vec<decltype(pairs)> from;
        hn::Vec<decltype(pairs)> change;
        hn::LoadInterleaved2(pairs, reinterpret_cast<const std::uint64_t*>(motions + i), from, change);
        const auto share = hn::PromoteTo(pairs, hn::LoadU(singles, reinterpret_cast<const std::uint32_t*>(shares + i)));
        const auto moved =
            hn::Add(hn::BitCast(d, from), hn::Mul(hn::BitCast(d, change), hn::DupEven(hn::BitCast(d, share))));
        hn::StoreU(hn::Add(moved, hn::Zero(d)), d, &points[i].x); // As `canonical` does.
    }
#endif
    scalar_tween_loops.move_points(motions, shares, places, points);
}

} // namespace flipsheet::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace flipsheet {

HWY_EXPORT(run_tween_clocks);
HWY_EXPORT(find_tween_shares);
HWY_EXPORT(move_tweened_points);
HWY_EXPORT(find_common_bits);
HWY_EXPORT(ease_tween_shares);

const TweenLoops vector_tween_loops{FLIPSHEET_DISPATCH(run_tween_clocks), FLIPSHEET_DISPATCH(find_tween_shares),
                                    FLIPSHEET_DISPATCH(move_tweened_points), FLIPSHEET_DISPATCH(find_common_bits),
                                    FLIPSHEET_DISPATCH(ease_tween_shares)};

} // namespace flipsheet
#endif
