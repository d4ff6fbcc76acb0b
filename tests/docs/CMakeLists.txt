# Compiles the C++ in the README and the docs, so that it cannot go stale.
file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/docs/*.md)
set(source ${CMAKE_CURRENT_BINARY_DIR}/docs_code.cpp)
add_custom_command(OUTPUT ${source} DEPENDS ${pages} extract.cmake VERBATIM
    COMMAND ${CMAKE_COMMAND} "-Dpages=${pages}" -Dout=${source} -P ${CMAKE_CURRENT_SOURCE_DIR}/extract.cmake)

if(FLIPSHEET_IMPORT AND NOT CMAKE_CROSSCOMPILING)
    flipsheet_require(libglfw3-dev glfw3)
    add_library(docs_code OBJECT ${source})
    target_include_directories(docs_code PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
    target_link_libraries(docs_code PRIVATE flipsheet::flipsheet glfw)
endif()
