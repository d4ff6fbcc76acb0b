target_sources(flipsheet PRIVATE births.cpp emitter_shape.cpp particle_loops.cpp particle_swarm.cpp)
if(FLIPSHEET_HIGHWAY)
    target_sources(flipsheet PRIVATE particle_loops_vector.cpp)
    # Otherwise GCC makes no vector code of a loop that chooses between two floats. No result changes.
    set_source_files_properties(particle_loops_vector.cpp TARGET_DIRECTORY flipsheet
        PROPERTIES COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU>:-fno-trapping-math>)
endif()
