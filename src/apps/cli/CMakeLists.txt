flipsheet_require(libcxxopts-dev cxxopts 3.1)
flipsheet_require(nlohmann-json3-dev nlohmann_json 3.9)

# Writing JSON, for the commands and the editor.
add_library(flipsheet_json STATIC json_layout.cpp sheet_json.cpp)
flipsheet_target(flipsheet_json)
target_include_directories(flipsheet_json PUBLIC ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(flipsheet_json PUBLIC flipsheet::flipsheet nlohmann_json::nlohmann_json)

add_executable(flipsheet_tool
    atlas_json.cpp check_gpu.cpp command.cpp frames.cpp info.cpp main.cpp outputs.cpp pack.cpp pose.cpp
    clip_renderer.cpp render.cpp trace.cpp)
target_sources(flipsheet_tool PRIVATE describe_maps_and_fonts.cpp maps_and_fonts.cpp render_maps_and_fonts.cpp)
flipsheet_program(flipsheet_tool)
set_target_properties(flipsheet_tool PROPERTIES
    OUTPUT_NAME flipsheet RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
target_link_libraries(flipsheet_tool PRIVATE flipsheet_check flipsheet_json cxxopts::cxxopts)
target_compile_definitions(flipsheet_tool PRIVATE
    FLIPSHEET_VERSION="${PROJECT_VERSION}" FLIPSHEET_HAS_IMPORTERS=$<BOOL:${FLIPSHEET_IMPORT}>)
if(FLIPSHEET_IMPORT)
    flipsheet_require(libgif-dev GIF 5.2)
    target_sources(flipsheet_tool PRIVATE gif_writer.cpp)
    target_link_libraries(flipsheet_tool PRIVATE GIF::GIF)
endif()
