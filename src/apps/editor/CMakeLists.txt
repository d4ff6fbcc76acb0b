if(NOT FLIPSHEET_IMPORT)
    message(STATUS "flipsheet: no editor without FLIPSHEET_IMPORT, which reads sheet files")
    return()
endif()

# The editor without its window: the document, its edits and the session. The tests use it too.
add_library(flipsheet_editing STATIC preview.cpp session.cpp session_selection.cpp panels/timeline_layout.cpp
    document/document_files.cpp document/document_on_disk.cpp document/edit_clips.cpp document/edit_emitters.cpp
    document/edit_machines.cpp document/edit_misfits.cpp document/edit_shapes.cpp document/edit_slicing.cpp
    document/sheet_document.cpp document/sheet_file_text.cpp document/suggest_grid.cpp document/version.cpp)
flipsheet_target(flipsheet_editing)
target_link_libraries(flipsheet_editing PUBLIC flipsheet_json)

# The commands "edit" and "view", where GLFW and Dear ImGui are there.
include(${PROJECT_SOURCE_DIR}/cmake/ImGui.cmake)
if(TARGET flipsheet_imgui)
    add_library(flipsheet_editor STATIC edit_command.cpp main_window.cpp
        gui/fonts.cpp gui/input_queue.cpp gui/painter.cpp gui/system_fonts.cpp gui/theme.cpp gui/widgets.cpp
        panels/canvas_bar.cpp panels/clips_panel.cpp panels/dialogs.cpp panels/frame_extents.cpp
        panels/machines_panel.cpp panels/misfits_panel.cpp panels/particles_panel.cpp panels/shapes_panel.cpp
        panels/sheet_canvas.cpp panels/slice_panel.cpp panels/sprite_canvas.cpp panels/timeline_panel.cpp
        panels/viewport.cpp panels/welcome_panel.cpp)
    flipsheet_target(flipsheet_editor)
    target_link_libraries(flipsheet_editor PRIVATE flipsheet_editing flipsheet_host flipsheet_imgui)
    find_package(Fontconfig QUIET)
    if(Fontconfig_FOUND)
        target_link_libraries(flipsheet_editor PRIVATE Fontconfig::Fontconfig)
    elseif(NOT WIN32 AND NOT APPLE)
        message(STATUS "flipsheet: without libfontconfig-dev, the editor's font has only Latin letters")
    endif()
    target_compile_definitions(flipsheet_editor PRIVATE FLIPSHEET_HAS_FONTCONFIG=$<BOOL:${Fontconfig_FOUND}>)
    target_link_libraries(flipsheet_tool PRIVATE flipsheet_editor)
    target_compile_definitions(flipsheet_tool PRIVATE FLIPSHEET_HAS_EDITOR)
endif()
