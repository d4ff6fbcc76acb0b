flipsheet_test(scene LIBRARIES flipsheet::flipsheet
    SOURCES crowds/crowd_test.cpp geometry_test.cpp model_test.cpp stale_handle_test.cpp content/content_test.cpp playback/playing_test.cpp
        misuse_test.cpp content/missing_test.cpp playback/bulk_test.cpp playback/phase_test.cpp
        playback/combat_test.cpp playback/family_time_test.cpp tweens/interruption_test.cpp tweens/tween_model_test.cpp tweens/tween_test.cpp
        snapshot/damage_test.cpp snapshot/saved_games_test.cpp snapshot/snapshot_test.cpp)
target_include_directories(scene_tests SYSTEM PRIVATE ${FLIPSHEET_XXHASH_DIR})
target_compile_definitions(scene_tests PRIVATE FLIPSHEET_SNAPSHOTS="${CMAKE_CURRENT_SOURCE_DIR}/snapshot/")
flipsheet_test_scalar_kernels(scene)

# Apart, because one replaces operator new and the other is also built with ThreadSanitizer.
flipsheet_test(memory SOURCES memory_test.cpp ../support/allocations.cpp LIBRARIES flipsheet::flipsheet)
if(NOT EMSCRIPTEN)
    find_package(Threads REQUIRED)
    flipsheet_test(parallel SOURCES playback/parallel_test.cpp LIBRARIES flipsheet::flipsheet Threads::Threads)
endif()
