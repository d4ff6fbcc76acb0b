if(EMSCRIPTEN)
    set(CMAKE_EXECUTABLE_SUFFIX .html)
    add_library(glfw INTERFACE)
    target_link_options(glfw INTERFACE -sUSE_GLFW=3 -sMINIFY_HTML=0
        "SHELL:--shell-file \"${CMAKE_CURRENT_SOURCE_DIR}/shell/page.html\"")
else()
    flipsheet_require(libglfw3-dev glfw3)
endif()
include(${PROJECT_SOURCE_DIR}/cmake/ImGui.cmake)

flipsheet_require(libcxxopts-dev cxxopts 3.1)
add_library(example_shell STATIC shell/captions.cpp shell/options.cpp shell/shell.cpp)
flipsheet_target(example_shell)
target_include_directories(example_shell PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(example_shell PRIVATE FLIPSHEET_ART="${CMAKE_CURRENT_SOURCE_DIR}/art")
target_link_libraries(example_shell PUBLIC flipsheet::flipsheet PRIVATE flipsheet_host cxxopts::cxxopts glfw)

function(flipsheet_example name)
    add_executable(${name} ${ARGN})
    flipsheet_program(${name})
    flipsheet_reads(${name} ${CMAKE_CURRENT_SOURCE_DIR}/art)
    target_link_libraries(${name} PRIVATE example_shell)
endfunction()

flipsheet_example(animator animator.cpp)

# The others read sheets from JSON.
if(FLIPSHEET_IMPORT)
    flipsheet_example(hello hello.cpp)
    flipsheet_example(crowd crowd.cpp)
    flipsheet_example(horde horde/cast.cpp horde/game.cpp horde/main.cpp horde/swarm.cpp)
    flipsheet_example(rpg rpg/effects.cpp rpg/enemies.cpp rpg/hero.cpp rpg/hud.cpp rpg/main.cpp rpg/players.cpp
        rpg/rules.cpp rpg/screen.cpp rpg/world.cpp)
    flipsheet_example(rollback rollback/main.cpp rollback/match.cpp)
    if(TARGET flipsheet_imgui)
        flipsheet_example(own_entities own_entities/main.cpp own_entities/plaza.cpp)
        target_link_libraries(own_entities PRIVATE flipsheet_host flipsheet_imgui)
    endif()
endif()
