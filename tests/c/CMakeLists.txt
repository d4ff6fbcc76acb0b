if(NOT FLIPSHEET_C OR NOT FLIPSHEET_IMPORT)
    return()
endif()

flipsheet_test(c SOURCES api_test.cpp layout_test.cpp LIBRARIES flipsheet::c flipsheet_host)
target_compile_definitions(c_tests PRIVATE FLIPSHEET_ART="${PROJECT_SOURCE_DIR}/examples/art")

if(FLIPSHEET_C_SHARED AND CMAKE_NM AND CMAKE_SYSTEM_NAME STREQUAL Linux)
    add_test(NAME Symbols.TheCLibraryExportsOnlyItsOwn COMMAND ${CMAKE_NM} -D --defined-only $<TARGET_FILE:flipsheet_c>)
    set_tests_properties(Symbols.TheCLibraryExportsOnlyItsOwn PROPERTIES
        PASS_REGULAR_EXPRESSION " fls_scene_create" FAIL_REGULAR_EXPRESSION " [A-Za-z] ([^f]|f[^l]|fl[^s])")
endif()
