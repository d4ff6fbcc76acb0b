#include "scene/tweens/tween_loops.hpp"
#include "anim/curves.hpp"

namespace flipsheet {
namespace any_processor {
#include "scene/tweens/tween_loops_inl.hpp"

void run_tween_clocks(const double* own_ticks, double ticks, Range places, double* times, RowMask* due) {
    for (std::size_t i = places.first; i < places.end; ++i) {
        const double next = times[i] + (own_ticks != nullptr ? own_ticks[i] : ticks);
        if (next >= 0) {
            due->set(i);
        } else {
            times[i] = next;
        }
    }
}

void find_tween_shares(const double* zeros, const Pass* passes, const double* times, Range places, float* shares,
                       RowMask* due) {
    for (std::size_t i = places.first; i < places.end; ++i) {
        shares[i] = share_of(passes[i], times[i] - zeros[i]);
        if (is_at_an_end(shares[i])) {
            due->set(i);
        }
    }
}

void move_tweened_points(const Motion<2>* motions, const float* shares, Range places, Vec2* points) {
    for (std::size_t i = places.first; i < places.end; ++i) {
        assign_lanes<property::Position>(points[i], motions[i].value_at(shares[i]));
    }
}

} // namespace any_processor

const TweenLoops scalar_tween_loops{any_processor::run_tween_clocks, any_processor::find_tween_shares,
                                    any_processor::move_tweened_points, any_processor::find_common_bits,
                                    any_processor::ease_tween_shares};

const TweenLoops& tween_loops() noexcept {
#ifdef FLIPSHEET_HIGHWAY
    return use_vector_kernels() ? vector_tween_loops : scalar_tween_loops;
#else
    return scalar_tween_loops;
#endif
}

} // namespace flipsheet
