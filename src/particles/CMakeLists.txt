target_sources(flipsheet PRIVATE births.cpp emitter_shape.cpp particle_loops.cpp particle_swarm.cpp)
if(FLIPSHEET_HIGHWAY)
    flipsheet_add_plain_loops(particle_loops_vector.cpp)
endif()
