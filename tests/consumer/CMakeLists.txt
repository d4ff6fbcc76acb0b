# `./dev consumers` tries every other way to get the library. A sanitized one would not link into a plain program.
if(NOT FLIPSHEET_INSTALL OR NOT FLIPSHEET_HOST_EGL OR CMAKE_CROSSCOMPILING OR CMAKE_CXX_FLAGS MATCHES -fsanitize)
    return()
endif()

add_test(NAME Install.AMovedPrefixServesAConsumer COMMAND ${CMAKE_COMMAND}
    -DBUILD=${PROJECT_BINARY_DIR} -DCONFIG=$<CONFIG> -DGENERATOR=${CMAKE_GENERATOR} -DCOMPILER=${CMAKE_CXX_COMPILER}
    -DWORK=${CMAKE_CURRENT_BINARY_DIR}/work -P ${CMAKE_CURRENT_SOURCE_DIR}/moved_prefix.cmake)

# Never built here. It puts the sources among the compile commands, which editors and linters read.
add_library(consumer_sources OBJECT EXCLUDE_FROM_ALL project/anim.cpp project/draw.cpp project/read.cpp)
flipsheet_target(consumer_sources)
target_link_libraries(consumer_sources PRIVATE flipsheet::flipsheet)
