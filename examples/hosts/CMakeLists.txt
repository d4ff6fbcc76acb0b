# A project of its own, as yours would be. It builds a program for each host library that it finds.
#   cmake -S examples/hosts -B build/hosts -DCMAKE_PREFIX_PATH=<where flipsheet is installed>
cmake_minimum_required(VERSION 3.21)
project(flipsheet_hosts LANGUAGES CXX)

find_package(flipsheet 0.3 REQUIRED)
find_package(OpenGL REQUIRED) # For the hosts' own drawing. flipsheet does not need it.

function(add_host name)
    add_executable(${name} ${name}.cpp)
    target_link_libraries(${name} PRIVATE flipsheet::flipsheet ${ARGN})
    target_compile_definitions(${name} PRIVATE FOX_SHEET="${CMAKE_CURRENT_SOURCE_DIR}/../art/fox.json")
endfunction()

find_package(SDL3 CONFIG)
if(SDL3_FOUND)
    add_host(sdl_gl SDL3::SDL3 OpenGL::GL)
    add_host(sdl_renderer SDL3::SDL3)
endif()

find_package(SFML 2.5 CONFIG COMPONENTS graphics)
if(SFML_FOUND)
    add_host(sfml sfml-graphics OpenGL::GL)
endif()

find_package(Qt6 CONFIG COMPONENTS OpenGLWidgets)
if(Qt6_FOUND)
    add_host(qt Qt6::OpenGLWidgets)
endif()

find_package(EnTT CONFIG)
find_package(glfw3 CONFIG)
if(EnTT_FOUND AND glfw3_FOUND)
    add_host(entt EnTT::EnTT glfw OpenGL::GL)
endif()
