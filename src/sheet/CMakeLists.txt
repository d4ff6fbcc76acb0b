target_sources(flipsheet PRIVATE font.cpp grid.cpp map_grid.cpp sheet.cpp tile_map.cpp)
