flipsheet_require(libglfw3-dev glfw3)
include(${PROJECT_SOURCE_DIR}/cmake/ImGui.cmake)

add_library(example_shell STATIC shell/captions.cpp shell/options.cpp shell/shell.cpp)
flipsheet_target(example_shell)
target_include_directories(example_shell PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(example_shell PRIVATE FLIPSHEET_ART="${CMAKE_CURRENT_SOURCE_DIR}/art")
target_link_libraries(example_shell PUBLIC flipsheet::flipsheet PRIVATE flipsheet_host glfw)

function(flipsheet_example name)
    add_executable(${name} ${ARGN})
    flipsheet_target(${name})
    target_link_libraries(${name} PRIVATE example_shell)
endfunction()

flipsheet_example(animator animator.cpp)

# The others read sheets from JSON.
if(FLIPSHEET_IMPORT)
    flipsheet_example(hello hello.cpp)
    flipsheet_example(crowd crowd.cpp)
    flipsheet_example(horde horde/cast.cpp horde/game.cpp horde/main.cpp horde/swarm.cpp)
    flipsheet_example(rollback rollback/main.cpp rollback/match.cpp)
    if(TARGET flipsheet_imgui)
        flipsheet_example(own_entities own_entities/main.cpp own_entities/plaza.cpp)
        target_link_libraries(own_entities PRIVATE flipsheet_host flipsheet_imgui)
    endif()
endif()
