include(${PROJECT_SOURCE_DIR}/tests/import/Fixtures.cmake)
# The rectangle packer is internal, so a shared library does not export it.
flipsheet_test(atlas SOURCES image/image_test.cpp pack/pack_test.cpp pack/rect_pack_test.cpp
    ${PROJECT_SOURCE_DIR}/src/atlas/pack/rect_pack.cpp
    LIBRARIES flipsheet_fixtures)
target_include_directories(atlas_tests SYSTEM PRIVATE ${FLIPSHEET_STB_DIR})
