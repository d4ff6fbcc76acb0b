include(Fixtures.cmake)
find_package(Threads REQUIRED)
set(sources images/images_test.cpp)
if(FLIPSHEET_IMPORT)
    list(APPEND sources
        aseprite/picture_formats_test.cpp atlases/atlas_formats_test.cpp parse/ordinary_files_test.cpp
        mistakes_test.cpp skeletons/skeleton_formats_test.cpp)
endif()
if(FLIPSHEET_WEBP)
    list(APPEND sources images/webp_test.cpp)
endif()
flipsheet_test(import SOURCES ${sources} LIBRARIES flipsheet_fixtures Threads::Threads)
target_compile_definitions(import_tests PRIVATE FLIPSHEET_HAS_IMPORTERS=$<BOOL:${FLIPSHEET_IMPORT}>)

# Few machines have a locale with a decimal comma, so one is made where the C library has the tool for it.
find_program(FLIPSHEET_LOCALEDEF localedef)
if(FLIPSHEET_LOCALEDEF AND CMAKE_SYSTEM_NAME STREQUAL Linux AND NOT CMAKE_CROSSCOMPILING)
    set(locales ${CMAKE_CURRENT_BINARY_DIR}/locales)
    file(MAKE_DIRECTORY ${locales})
    file(WRITE ${locales}/ascii "<code_set_name> ANSI_X3.4-1968\n<escape_char> /\nCHARMAP\n<U0000>..<U007F> /x00\nEND CHARMAP\n")
    execute_process(
        COMMAND ${FLIPSHEET_LOCALEDEF} --force -f ${locales}/ascii -i ${CMAKE_CURRENT_SOURCE_DIR}/comma.locale ${locales}/comma
        OUTPUT_QUIET ERROR_QUIET)
    if(EXISTS ${locales}/comma/LC_NUMERIC)
        target_compile_definitions(import_tests PRIVATE COMMA_LOCALES="${locales}")
    endif()
endif()

if(FLIPSHEET_IMPORT)
    add_subdirectory(fonts)
    add_subdirectory(maps)
    add_subdirectory(sheet_file)
endif()
