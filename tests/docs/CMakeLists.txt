# Compiles the C++ in the README and the docs, so that it cannot go stale, and runs the tutorial's programs.
file(GLOB pages CONFIGURE_DEPENDS
    ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/docs/*.md)
list(FILTER pages EXCLUDE REGEX "/tutorial\\.md$") # docs_test.cpp compares its code with the programs.
set(source ${CMAKE_CURRENT_BINARY_DIR}/docs_code.cpp)
add_custom_command(OUTPUT ${source} DEPENDS ${pages} extract.cmake VERBATIM
    COMMAND ${CMAKE_COMMAND} "-Dpages=${pages}" -Dout=${source} -P ${CMAKE_CURRENT_SOURCE_DIR}/extract.cmake)

if(NOT FLIPSHEET_IMPORT OR CMAKE_CROSSCOMPILING)
    return()
endif()

flipsheet_require(libglfw3-dev glfw3)
set(tutorial ${PROJECT_SOURCE_DIR}/examples/tutorial)
add_library(docs_code OBJECT ${source} ${tutorial}/game_window.cpp)
target_link_libraries(docs_code PRIVATE flipsheet::flipsheet glfw)

add_library(scripted_window STATIC scripted_window.cpp)
flipsheet_target(scripted_window)
target_include_directories(scripted_window PRIVATE ${tutorial})
target_link_libraries(scripted_window PUBLIC flipsheet::flipsheet PRIVATE flipsheet_host)
if(NOT MSVC)
    target_compile_options(docs_code PRIVATE -O0 -Wno-return-type) # A renamed `main` needs no `return`.
    target_compile_options(scripted_window PUBLIC -O0)
endif()

add_custom_target(tutorial_steps)
foreach(step RANGE 1 6)
    add_executable(tutorial_step${step} ${tutorial}/step${step}.cpp)
    flipsheet_target(tutorial_step${step})
    target_link_libraries(tutorial_step${step} PRIVATE scripted_window)
    add_dependencies(tutorial_steps tutorial_step${step})
endforeach()

# The cookbook's own text is what cookbook_test.cpp runs.
set(cookbook ${PROJECT_SOURCE_DIR}/docs/cookbook.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${cookbook})
file(READ ${cookbook} rest)
set(recipes "#pragma once\nnamespace flipsheet::cookbook {\nusing namespace std::chrono_literals;\n")
while(rest MATCHES "```(cpp|json)\n([^`]*)```(.*)")
    set(rest "${CMAKE_MATCH_3}")
    if(CMAKE_MATCH_1 STREQUAL json)
        string(APPEND recipes "constexpr std::string_view hero_file = R\"(${CMAKE_MATCH_2})\";\n")
    else()
        string(APPEND recipes "${CMAKE_MATCH_2}")
    endif()
endwhile()
file(CONFIGURE OUTPUT generated/recipes.hpp CONTENT "@recipes@}\n" @ONLY)
flipsheet_test(cookbook SOURCES cookbook_test.cpp ../gl/gl_fixture.cpp LIBRARIES flipsheet_host flipsheet_fixtures)
target_include_directories(cookbook_tests SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
target_compile_definitions(cookbook_tests PRIVATE FLIPSHEET_DEFAULT_GL="gl33")

flipsheet_test(docs SOURCES docs_test.cpp LIBRARIES flipsheet::flipsheet)
add_dependencies(docs_tests tutorial_steps)
target_compile_definitions(docs_tests PRIVATE
    FLIPSHEET_STEPS="$<TARGET_FILE_DIR:tutorial_step1>" FLIPSHEET_ROOT="${PROJECT_SOURCE_DIR}")
