# Google Benchmark programs. run.py runs them under each driver and prints one table.
flipsheet_require(libbenchmark-dev benchmark)
find_package(Threads REQUIRED)

add_library(bench_contest OBJECT contest.cpp workload.cpp ../support/allocations.cpp)
flipsheet_target(bench_contest)
target_include_directories(bench_contest PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(bench_contest PUBLIC flipsheet::flipsheet benchmark::benchmark)

function(flipsheet_bench name)
    add_executable(${name}_bench ${name}_bench.cpp)
    flipsheet_target(${name}_bench)
    target_link_libraries(${name}_bench PRIVATE bench_contest ${ARGN})
endfunction()

flipsheet_bench(features flipsheet_host)
flipsheet_bench(frames flipsheet_host)
flipsheet_bench(games flipsheet_host)
target_sources(games_bench PRIVATE by_hand.cpp)
flipsheet_bench(growth flipsheet_host)
flipsheet_bench(maps flipsheet_host)
flipsheet_bench(scene Threads::Threads)

if(FLIPSHEET_IMPORT)
    include(${PROJECT_SOURCE_DIR}/tests/import/Fixtures.cmake)
    add_executable(load_bench load_bench.cpp)
    flipsheet_target(load_bench)
    target_link_libraries(load_bench PRIVATE flipsheet_fixtures benchmark::benchmark)
endif()

flipsheet_require(libsdl2-dev SDL2)
flipsheet_require(libsfml-dev SFML 2.5 COMPONENTS graphics)
flipsheet_require(libgl-dev OpenGL)
flipsheet_bench(peers SDL2::SDL2 sfml-graphics OpenGL::GL)
