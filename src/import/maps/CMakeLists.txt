target_sources(flipsheet PRIVATE ldtk.cpp ldtk_tilesets.cpp load_map.cpp map_importer.cpp map_values.cpp tiled.cpp
    tiled_cells.cpp tiled_objects.cpp tiled_tilesets.cpp tiled_values.cpp tiled_world.cpp unpack.cpp)
target_compile_definitions(flipsheet PRIVATE FLIPSHEET_HAS_ZSTD=$<BOOL:${FLIPSHEET_ZSTD}>)
if(FLIPSHEET_ZSTD)
    flipsheet_link_found(ZSTD)
endif()
