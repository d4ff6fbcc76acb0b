target_sources(flipsheet PRIVATE mesh.cpp mesh_shape.cpp trail_shape.cpp)
