#include "particles/particle_loops.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "particles/particle_loops_vector.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

#include "sprites/mask_bits_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace flipsheet::HWY_NAMESPACE {
#include "particles/particle_loops_inl.hpp"
} // namespace flipsheet::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace flipsheet {

HWY_EXPORT(list_living);
HWY_EXPORT(particle_positions);
HWY_EXPORT(particle_matrices);
HWY_EXPORT(particle_frames);

const ParticleLoops vector_particle_loops{FLIPSHEET_DISPATCH(list_living), FLIPSHEET_DISPATCH(particle_positions),
                                          FLIPSHEET_DISPATCH(particle_matrices), FLIPSHEET_DISPATCH(particle_frames)};

} // namespace flipsheet
#endif
