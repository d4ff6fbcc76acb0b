# What tends to differ between platforms. It runs everywhere; `./dev cross` takes it to the others.
flipsheet_test(platform SOURCES macros_test.cpp paths_test.cpp LIBRARIES flipsheet::flipsheet)
set_source_files_properties(macros_test.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_compile_definitions(platform_tests PRIVATE FLIPSHEET_HAS_IMPORTERS=$<BOOL:${FLIPSHEET_IMPORT}>)

if(FLIPSHEET_HIGHWAY AND CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64)$")
    flipsheet_require(libhwy-dev hwy)
    target_sources(platform_tests PRIVATE neon_test.cpp)
    target_link_libraries(platform_tests PRIVATE hwy::hwy)
endif()
