if(NOT FLIPSHEET_C OR NOT FLIPSHEET_IMPORT)
    return()
endif()

flipsheet_test(c SOURCES api_test.cpp same_as_cpp_test.cpp versions_test.cpp
    LIBRARIES flipsheet::c flipsheet::flipsheet flipsheet_host)
target_compile_definitions(c_tests PRIVATE FLIPSHEET_ART="${PROJECT_SOURCE_DIR}/examples/art")
# Some of the tests list a struct's first fields in order, as a program for an earlier header may.
target_compile_options(c_tests PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-Wno-missing-field-initializers>)

if(FLIPSHEET_C_SHARED AND CMAKE_NM AND CMAKE_SYSTEM_NAME STREQUAL Linux)
    add_test(NAME Symbols.TheCLibraryExportsOnlyItsOwn COMMAND ${CMAKE_NM} -D --defined-only $<TARGET_FILE:flipsheet_c>)
    set_tests_properties(Symbols.TheCLibraryExportsOnlyItsOwn PROPERTIES
        PASS_REGULAR_EXPRESSION " fls_scene_create" FAIL_REGULAR_EXPRESSION " [A-Za-z] ([^f]|f[^l]|fl[^s])")
endif()

if(CMAKE_CROSSCOMPILING OR MSVC OR NOT FLIPSHEET_PYTHON)
    return()
endif()
foreach(name coverage compatibility)
    add_test(NAME CHeaders.${name} COMMAND ${FLIPSHEET_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/${name}_test.py)
    set_tests_properties(CHeaders.${name} PROPERTIES
        ENVIRONMENT "PYTHONPATH=${PROJECT_SOURCE_DIR}/src/python/tools;CC=${CMAKE_C_COMPILER}")
endforeach()

# After a second, the tween is half way from -50 to 50.
if(TARGET hello_c)
    flipsheet_window_test(CExample.PlaysTweensAndDraws "at x = -?0, 1 draw call"
        $<TARGET_FILE:hello_c> ${PROJECT_SOURCE_DIR}/examples/art/fox.json walk_right 60)
endif()

# LuaJIT reads the header as the preprocessor leaves it. Programs of other languages cannot load a sanitized library.
find_program(FLIPSHEET_LUAJIT luajit)
if(FLIPSHEET_LUAJIT AND FLIPSHEET_C_SHARED AND NOT CMAKE_CXX_FLAGS MATCHES -fsanitize)
    add_test(NAME LuaExample.PlaysAClip WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
        COMMAND ${FLIPSHEET_LUAJIT} examples/c/hello.lua $<TARGET_FILE:flipsheet_c>)
    set_tests_properties(LuaExample.PlaysAClip PROPERTIES PASS_REGULAR_EXPRESSION "^frame 2 at x = 10\n.*wakl")
endif()
