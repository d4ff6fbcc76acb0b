flipsheet_test(map_import SOURCES ldtk_test.cpp tiled_test.cpp world_test.cpp ${PROJECT_SOURCE_DIR}/tests/support/allocations.cpp
    LIBRARIES flipsheet_fixtures)
target_compile_definitions(map_import_tests PRIVATE FLIPSHEET_HAS_ZSTD=$<BOOL:${FLIPSHEET_ZSTD}>)
