if(NOT FLIPSHEET_C OR NOT FLIPSHEET_IMPORT)
    return()
endif()

flipsheet_test(c SOURCES api_test.cpp layout_test.cpp same_as_cpp_test.cpp
    LIBRARIES flipsheet::c flipsheet::flipsheet flipsheet_host)
target_compile_definitions(c_tests PRIVATE FLIPSHEET_ART="${PROJECT_SOURCE_DIR}/examples/art")

if(FLIPSHEET_C_SHARED AND CMAKE_NM AND CMAKE_SYSTEM_NAME STREQUAL Linux)
    add_test(NAME Symbols.TheCLibraryExportsOnlyItsOwn COMMAND ${CMAKE_NM} -D --defined-only $<TARGET_FILE:flipsheet_c>)
    set_tests_properties(Symbols.TheCLibraryExportsOnlyItsOwn PROPERTIES
        PASS_REGULAR_EXPRESSION " fls_scene_create" FAIL_REGULAR_EXPRESSION " [A-Za-z] ([^f]|f[^l]|fl[^s])")
endif()

# The examples open real windows, on an X server of their own. A sanitized library needs a sanitized Python.
find_program(FLIPSHEET_XVFB_RUN xvfb-run)
if(NOT TARGET hello_c OR NOT FLIPSHEET_XVFB_RUN OR CMAKE_CXX_FLAGS MATCHES -fsanitize)
    return()
endif()

# flipsheet_window_test(<name> <what it must print> <command>...)
function(flipsheet_window_test name expected)
    add_test(NAME ${name} COMMAND ${FLIPSHEET_XVFB_RUN} --auto-servernum ${ARGN})
    set_tests_properties(${name} PROPERTIES PASS_REGULAR_EXPRESSION "${expected}" RESOURCE_LOCK xvfb_run)
endfunction()

# After a second, the tween is half way from -50 to 50.
flipsheet_window_test(CExample.PlaysTweensAndDraws "at x = -?0, 1 draw call"
    $<TARGET_FILE:hello_c> ${PROJECT_SOURCE_DIR}/examples/art/fox.json walk_right 60)

find_program(FLIPSHEET_PYTHON python3 HINTS /usr/bin DOC "A Python that has NumPy")
execute_process(COMMAND ${FLIPSHEET_PYTHON} -c "import numpy" RESULT_VARIABLE lacks_numpy ERROR_QUIET)
if(FLIPSHEET_C_SHARED AND NOT lacks_numpy)
    set(crowd ${FLIPSHEET_PYTHON} -B ${PROJECT_SOURCE_DIR}/examples/python/crowd.py $<TARGET_FILE:flipsheet_c>)
    flipsheet_window_test(PythonExample.DrawsItsArraysInOneCall "^1000 sprites in 1 draw call" ${crowd} --count 1000 --frames 3)
    flipsheet_window_test(PythonExample.AFailureIsAnExceptionWithItsCause "wakl.*walk_right" ${crowd} --clip wakl)
else()
    message(STATUS "flipsheet: the Python example is not tested without FLIPSHEET_C_SHARED and NumPy")
endif()
