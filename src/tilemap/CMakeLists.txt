target_sources(flipsheet PRIVATE map_content.cpp map_view.cpp shown_map.cpp tile_lister.cpp tile_shape.cpp)
