#include "scene/tweens/tween_loops.hpp"
#include "anim/curves.hpp"

namespace flipsheet {
namespace any_processor {
#include "scene/tweens/tween_loops_inl.hpp"

constexpr TweenLoops loops_for_tweens{run_tween_clocks, find_tween_shares, find_common_bits, ease_tween_shares};
} // namespace any_processor

const TweenLoops& tween_loops() noexcept {
#ifdef FLIPSHEET_HIGHWAY
    return use_vector_kernels() ? vector_tween_loops : any_processor::loops_for_tweens;
#else
    return any_processor::loops_for_tweens;
#endif
}

} // namespace flipsheet
