cmake_minimum_required(VERSION 3.21)
project(flipsheet VERSION 0.1.0 LANGUAGES C CXX
    DESCRIPTION "Draws very many frame-animated sprites inside an OpenGL program")

option(FLIPSHEET_IMPORT "Read sprite formats beyond images and grids" ON)
find_package(hwy QUIET)
option(FLIPSHEET_HIGHWAY "Use Highway's vector kernels; without it the scalar ones give the same results" ${hwy_FOUND})
option(FLIPSHEET_TOOL "Build the flipsheet tool" ${PROJECT_IS_TOP_LEVEL})
option(FLIPSHEET_EXAMPLES "Build the examples" ${PROJECT_IS_TOP_LEVEL})
option(FLIPSHEET_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(FLIPSHEET_BENCHMARKS "Build the benchmarks" OFF)
option(FLIPSHEET_FUZZERS "Build the fuzzers, with Clang" OFF)
option(FLIPSHEET_WERROR "Treat warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()

include(GNUInstallDirs)
include(cmake/Targets.cmake)

add_subdirectory(src)
if(FLIPSHEET_EXAMPLES)
    add_subdirectory(examples)
endif()
if(FLIPSHEET_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
