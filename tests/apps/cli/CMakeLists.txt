# These run the program as a user does, through a POSIX shell.
if(TARGET flipsheet_tool AND FLIPSHEET_IMPORT AND UNIX AND NOT CMAKE_CROSSCOMPILING)
    include(${PROJECT_SOURCE_DIR}/tests/import/Fixtures.cmake)
    flipsheet_test(tool SOURCES tool_test.cpp LIBRARIES flipsheet_fixtures)
    target_compile_definitions(tool_tests PRIVATE TOOL_PATH="$<TARGET_FILE:flipsheet_tool>"
        PINNED_SHEET_FILE="${PROJECT_SOURCE_DIR}/tests/import/sheet_file/version1.sheet.json")
    add_dependencies(tool_tests flipsheet_tool)
endif()
