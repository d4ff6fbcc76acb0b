#include "particles/particle_loops.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "particles/particle_loops_vector.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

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

const ParticleLoops vector_particle_loops{
    [](const Births& births, ParticleArrays out) { return HWY_DYNAMIC_DISPATCH(list_living)(births, out); },
    [](const ParticleBlock& block, Vec2* out) {
        HWY_DYNAMIC_DISPATCH(particle_positions)
        (block, out);
    },
    [](const ParticleBlock& block, float down, Mat2* out) {
        HWY_DYNAMIC_DISPATCH(particle_matrices)(block, down, out);
    },
    [](const ParticleBlock& block, std::uint32_t* out) {
        HWY_DYNAMIC_DISPATCH(particle_frames)
        (block, out);
    }};

} // namespace flipsheet
#endif
