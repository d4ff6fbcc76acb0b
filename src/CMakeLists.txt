flipsheet_library(flipsheet_anim anim FLIPSHEET_BUILDING_ANIM)
target_sources(flipsheet_anim PRIVATE core/error.cpp)
add_subdirectory(anim)

flipsheet_require(libglm-dev glm)
flipsheet_library(flipsheet flipsheet FLIPSHEET_BUILDING)
target_link_libraries(flipsheet PUBLIC flipsheet::anim glm::glm)
add_subdirectory(atlas)
add_subdirectory(sheet)

if(FLIPSHEET_TOOL OR FLIPSHEET_EXAMPLES OR FLIPSHEET_TESTS OR FLIPSHEET_BENCHMARKS)
    add_subdirectory(host)
endif()
