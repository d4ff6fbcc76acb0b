flipsheet_test(text SOURCES caret_test.cpp spans_test.cpp text_test.cpp LIBRARIES flipsheet::flipsheet)
if(FLIPSHEET_TYPOGRAPHY AND FLIPSHEET_IMPORT)
    # A real font, with ligatures, marks, Hebrew and Arabic.
    find_file(FLIPSHEET_TEST_FONT DejaVuSans.ttf PATHS /usr/share/fonts PATH_SUFFIXES truetype/dejavu TTF dejavu)
    target_sources(text_tests PRIVATE scripts_test.cpp)
    target_link_libraries(text_tests PRIVATE flipsheet_fixtures)
    target_compile_definitions(text_tests PRIVATE FLIPSHEET_TEST_FONT="${FLIPSHEET_TEST_FONT}")
endif()
