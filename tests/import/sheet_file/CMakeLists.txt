flipsheet_test(sheet_file SOURCES sheet_file_test.cpp slicing_test.cpp LIBRARIES flipsheet_fixtures)
target_compile_definitions(sheet_file_tests PRIVATE PINNED_SHEET_FILE="${CMAKE_CURRENT_SOURCE_DIR}/version1.sheet.json")
