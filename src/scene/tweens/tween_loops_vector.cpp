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
} // namespace flipsheet::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace flipsheet {

HWY_EXPORT(run_tween_clocks);
HWY_EXPORT(find_tween_shares);
HWY_EXPORT(find_common_bits);
HWY_EXPORT(ease_tween_shares);

const TweenLoops vector_tween_loops{FLIPSHEET_DISPATCH(run_tween_clocks), FLIPSHEET_DISPATCH(find_tween_shares),
                                    FLIPSHEET_DISPATCH(find_common_bits), FLIPSHEET_DISPATCH(ease_tween_shares)};

} // namespace flipsheet
#endif
