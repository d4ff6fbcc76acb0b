flipsheet_test(scene LIBRARIES flipsheet::flipsheet
    SOURCES content_test.cpp geometry_test.cpp model_test.cpp playing_test.cpp snapshot_test.cpp)
target_compile_definitions(scene_tests PRIVATE FLIPSHEET_SNAPSHOT_FIXTURE="${CMAKE_CURRENT_SOURCE_DIR}/version1.snapshot")

# Apart, because one replaces operator new and the other is also built with ThreadSanitizer.
flipsheet_test(memory SOURCES memory_test.cpp ../support/allocations.cpp LIBRARIES flipsheet::flipsheet)
if(NOT EMSCRIPTEN)
    find_package(Threads REQUIRED)
    flipsheet_test(parallel SOURCES parallel_test.cpp LIBRARIES flipsheet::flipsheet Threads::Threads)
endif()
