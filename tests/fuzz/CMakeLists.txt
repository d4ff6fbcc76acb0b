# Each NAME_fuzz.cpp is a libFuzzer program, which `./dev fuzz NAME` runs.
if(NOT CMAKE_CXX_COMPILER_ID MATCHES Clang)
    message(FATAL_ERROR "FLIPSHEET_FUZZERS needs Clang: use the preset `fuzz`")
endif()
include(${PROJECT_SOURCE_DIR}/tests/import/Fixtures.cmake)

add_library(fuzz_harness STATIC harness.cpp)
flipsheet_target(fuzz_harness)
target_link_libraries(fuzz_harness PUBLIC flipsheet_fixtures)

add_executable(fuzz_seeds seeds.cpp)
flipsheet_target(fuzz_seeds)
target_link_libraries(fuzz_seeds PRIVATE flipsheet_fixtures)
target_include_directories(fuzz_seeds PRIVATE ${PROJECT_SOURCE_DIR}/src)

file(GLOB sources CONFIGURE_DEPENDS *_fuzz.cpp)
foreach(source IN LISTS sources)
    cmake_path(GET source STEM target)
    add_executable(${target} ${source})
    flipsheet_target(${target})
    target_link_libraries(${target} PRIVATE fuzz_harness)
    target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src ${FLIPSHEET_XXHASH_DIR})
    target_link_options(${target} PRIVATE -fsanitize=fuzzer)
endforeach()
