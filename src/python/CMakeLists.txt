# The target flipsheet_python makes the package in python/flipsheet of the build folder.
find_program(FLIPSHEET_PYTHON NAMES python3 python HINTS /usr/bin DOC "Python 3.10 or later; with NumPy for the tests")
if(NOT FLIPSHEET_PYTHON)
    return()
endif()

file(GLOB sources CONFIGURE_DEPENDS flipsheet/*.py tools/*.py)
set(generated ${PROJECT_BINARY_DIR}/python/flipsheet/_generated.py)
add_custom_command(OUTPUT ${generated} DEPENDS flipsheet_c ${sources} VERBATIM
    COMMAND ${FLIPSHEET_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/tools/generate.py ${PROJECT_BINARY_DIR}/python
        $<TARGET_FILE:flipsheet_c>)
add_custom_target(flipsheet_python DEPENDS ${generated})
