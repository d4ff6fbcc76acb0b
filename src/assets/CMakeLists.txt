target_sources(flipsheet PRIVATE animator.cpp assets.cpp)
target_compile_definitions(flipsheet PRIVATE FLIPSHEET_HAS_TILEMAPS=$<BOOL:${FLIPSHEET_TILEMAPS}>)
