if(NOT TARGET flipsheet_editing)
    return()
endif()
include(${PROJECT_SOURCE_DIR}/tests/import/Fixtures.cmake)
flipsheet_test(editor SOURCES changed_art_test.cpp document_test.cpp edits_test.cpp layout_test.cpp preview_test.cpp
    session_test.cpp LIBRARIES flipsheet_editing flipsheet_fixtures)
flipsheet_reads(editor_tests ${PROJECT_SOURCE_DIR}/tests/import/sheet_file)
target_compile_definitions(editor_tests PRIVATE
    PINNED_SHEET_FILE="${PROJECT_SOURCE_DIR}/tests/import/sheet_file/version1.sheet.json")

# This one drives the real window, on an X server of its own.
find_package(X11 QUIET)
find_program(FLIPSHEET_XVFB Xvfb)
if(TARGET flipsheet_editor AND TARGET X11::Xtst AND FLIPSHEET_XVFB AND CMAKE_SYSTEM_NAME STREQUAL Linux
        AND NOT CMAKE_CROSSCOMPILING)
    flipsheet_test(editor_window SOURCES virtual_desktop.cpp window_test.cpp LIBRARIES flipsheet_fixtures X11::X11 X11::Xtst)
    # X11's macros, such as None and Bool, must stay in one file.
    set_source_files_properties(virtual_desktop.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    target_compile_definitions(editor_window_tests PRIVATE
        TOOL_PATH="$<TARGET_FILE:flipsheet_tool>" XVFB_PATH="${FLIPSHEET_XVFB}")
    add_dependencies(editor_window_tests flipsheet_tool)
elseif(TARGET flipsheet_editor)
    message(STATUS "flipsheet: the editor's window is not tested without Linux, xvfb and libxtst-dev")
endif()
