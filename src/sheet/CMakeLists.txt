target_sources(flipsheet PRIVATE baked_effect.cpp check_emitter.cpp
    find_frames.cpp font.cpp frame_prints.cpp grid.cpp map_grid.cpp map_world.cpp pose_frames.cpp sheet.cpp tile_map.cpp)
