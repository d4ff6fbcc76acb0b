target_sources(flipsheet PRIVATE map_content.cpp map_source.cpp map_sprites.cpp map_view.cpp)
