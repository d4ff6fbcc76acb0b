# Checks a driver against pixels that are worked out on the CPU, for `flipsheet check-gpu`, its web page and the tests.
add_library(flipsheet_check STATIC
    compositor.cpp crowd_timer.cpp gpu_check.cpp pixel_checks.cpp random_scene.cpp trial.cpp)
flipsheet_target(flipsheet_check)
target_link_libraries(flipsheet_check PUBLIC flipsheet_host)
target_compile_definitions(flipsheet_check PRIVATE FLIPSHEET_VERSION="${PROJECT_VERSION}")

if(EMSCRIPTEN)
    add_executable(check-gpu page.cpp)
    flipsheet_program(check-gpu)
    set_target_properties(check-gpu PROPERTIES SUFFIX .html)
    target_link_libraries(check-gpu PRIVATE flipsheet_check)
    target_link_options(check-gpu PRIVATE -sALLOW_MEMORY_GROWTH -sWASM_BIGINT -sMINIFY_HTML=0
        "SHELL:--shell-file \"${CMAKE_CURRENT_SOURCE_DIR}/page.html\"")
endif()
