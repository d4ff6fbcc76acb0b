#include "particles/particle_loops.hpp"
#include "sprites/kernels.hpp"

namespace flipsheet {
namespace any_processor {
#include "particles/particle_loops_inl.hpp"

constexpr ParticleLoops loops{list_living, particle_positions, particle_matrices, particle_frames};
} // namespace any_processor

const ParticleLoops& particle_loops() noexcept {
#ifdef FLIPSHEET_HIGHWAY
    return use_vector_kernels() ? vector_particle_loops : any_processor::loops;
#else
    return any_processor::loops;
#endif
}

} // namespace flipsheet
