flipsheet_require(libgtest-dev GTest)

# flipsheet_test(<folder> SOURCES <file>... LIBRARIES <target>...): one test program for a folder.
function(flipsheet_test name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
    add_executable(${name}_tests ${arg_SOURCES})
    flipsheet_target(${name}_tests)
    set_target_properties(${name}_tests PROPERTIES UNITY_BUILD "${FLIPSHEET_UNITY_TESTS}" UNITY_BUILD_BATCH_SIZE 0)
    target_include_directories(${name}_tests PRIVATE ${PROJECT_SOURCE_DIR}/tests)
    target_link_libraries(${name}_tests PRIVATE GTest::gtest_main ${arg_LIBRARIES})
    if(NOT MSVC)
        target_compile_options(${name}_tests PRIVATE -O0)
    endif()
    gtest_discover_tests(${name}_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
endfunction()

include(GoogleTest)
add_subdirectory(atlas)
add_subdirectory(sheet)
