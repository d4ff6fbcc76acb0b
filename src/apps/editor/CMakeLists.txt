if(NOT FLIPSHEET_IMPORT)
    message(STATUS "flipsheet: no editor without FLIPSHEET_IMPORT, which reads sheet files")
    return()
endif()

# The editor without its window: the document, its edits and the session. The tests use it too.
add_library(flipsheet_editing STATIC
    edit_clips.cpp edit_emitters.cpp edit_machines.cpp edit_shapes.cpp preview.cpp session.cpp session_selection.cpp
    sheet_document.cpp sheet_file_text.cpp suggest_grid.cpp timeline_layout.cpp)
flipsheet_target(flipsheet_editing)
target_link_libraries(flipsheet_editing PUBLIC flipsheet_json)

# The commands "edit" and "view", where GLFW and Dear ImGui are there.
include(${PROJECT_SOURCE_DIR}/cmake/ImGui.cmake)
if(TARGET flipsheet_imgui)
    add_library(flipsheet_editor STATIC
        canvas_bar.cpp clips_panel.cpp dialogs.cpp edit_command.cpp input_queue.cpp machines_panel.cpp main_window.cpp
        painter.cpp particles_panel.cpp shapes_panel.cpp sheet_canvas.cpp slice_panel.cpp sprite_canvas.cpp
        timeline_panel.cpp viewport.cpp widgets.cpp)
    flipsheet_target(flipsheet_editor)
    target_link_libraries(flipsheet_editor PRIVATE flipsheet_editing flipsheet_host flipsheet_imgui)
    target_link_libraries(flipsheet_tool PRIVATE flipsheet_editor)
    target_compile_definitions(flipsheet_tool PRIVATE FLIPSHEET_HAS_EDITOR)
endif()
