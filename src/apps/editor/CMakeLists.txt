# The command "view", where GLFW and Dear ImGui are there.
include(${PROJECT_SOURCE_DIR}/cmake/ImGui.cmake)
if(TARGET flipsheet_imgui)
    target_sources(flipsheet_tool PRIVATE canvas.cpp panels.cpp preview.cpp view_command.cpp)
    target_link_libraries(flipsheet_tool PRIVATE flipsheet_imgui)
    target_compile_definitions(flipsheet_tool PRIVATE FLIPSHEET_HAS_VIEWER)
endif()
