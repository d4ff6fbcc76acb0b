flipsheet_test(gl
    SOURCES backgrounds_test.cpp busy_scene.cpp crowd_pixels_test.cpp defaults_test.cpp driver_test.cpp gpu_check_test.cpp
        hitch_test.cpp host_state_test.cpp incremental_test.cpp stand_ins.cpp
        interpolation_test.cpp lighting_test.cpp mask_test.cpp material_test.cpp mesh_test.cpp target_test.cpp texture_test.cpp
        effects_test.cpp gl_fixture.cpp geometry_test.cpp guest_test.cpp order_test.cpp
        particles_test.cpp parts_test.cpp ribbons_test.cpp sampling_test.cpp skew_test.cpp upload_test.cpp
    LIBRARIES flipsheet_check)
if(FLIPSHEET_TYPOGRAPHY AND FLIPSHEET_IMPORT)
    target_sources(gl_tests PRIVATE text_pixels_test.cpp)
    target_link_libraries(gl_tests PRIVATE flipsheet_fixtures)
    target_compile_definitions(gl_tests PRIVATE FLIPSHEET_READS_TRUETYPE)
endif()
if(NOT EMSCRIPTEN)
    find_package(Threads REQUIRED)
    target_sources(gl_tests PRIVATE threads_test.cpp)
    target_link_libraries(gl_tests PRIVATE Threads::Threads)
endif()

# Those run one by one on the latest GL. Mesa can be held to the floor versions, but only for a whole process.
if(FLIPSHEET_HOST_EGL)
    set(floor_options --gtest_brief=1 --gtest_filter=-*Incremental*:Workers.*) # Those are long, and the same on any version.
    target_compile_definitions(gl_tests PRIVATE FLIPSHEET_DEFAULT_GL="gl45")
    add_test(NAME Floor.Gl33 COMMAND gl_tests ${floor_options})
    # This one also has Mesa give a deleted object's name to the next, as NVIDIA's driver does.
    set_tests_properties(Floor.Gl33 PROPERTIES
        ENVIRONMENT "FLIPSHEET_TEST_GL=gl33;MESA_GL_VERSION_OVERRIDE=3.3;force_gl_names_reuse=true")
    add_test(NAME Floor.Es30 COMMAND gl_tests ${floor_options})
    set_tests_properties(Floor.Es30 PROPERTIES ENVIRONMENT "FLIPSHEET_TEST_GL=es30;MESA_GLES_VERSION_OVERRIDE=3.0")
elseif(EMSCRIPTEN)
    target_compile_definitions(gl_tests PRIVATE FLIPSHEET_DEFAULT_GL="es30")
else()
    target_compile_definitions(gl_tests PRIVATE FLIPSHEET_DEFAULT_GL="gl33")
endif()

if(CMAKE_NM AND NOT MSVC AND NOT EMSCRIPTEN)
    add_test(NAME Symbols.NoneOfGladOrStbIsGlobal COMMAND ${CMAKE_COMMAND} -DNM=${CMAKE_NM}
        -DLIBRARY=$<TARGET_FILE:flipsheet> -P ${CMAKE_CURRENT_SOURCE_DIR}/check_symbols.cmake)
endif()

# A host with its own stb_image and, in flipsheet_host, its own glad.
add_library(own_stb STATIC own_stb.cpp)
add_library(own_libraries_test OBJECT own_libraries_test.cpp)
foreach(target own_stb own_libraries_test)
    flipsheet_target(${target})
    target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
    target_include_directories(${target} SYSTEM PRIVATE ${FLIPSHEET_STB_DIR})
    target_link_libraries(${target} PRIVATE flipsheet_host GTest::gtest)
    target_compile_options(${target} PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-O0>)
endforeach()
set(libraries_First own_stb flipsheet_host flipsheet::flipsheet)
set(libraries_Last flipsheet::flipsheet own_stb flipsheet_host)
foreach(order First Last)
    string(TOLOWER own_libraries_${order} program)
    add_executable(${program} $<TARGET_OBJECTS:own_libraries_test>)
    target_link_libraries(${program} PRIVATE ${libraries_${order}} GTest::gtest_main)
    add_test(NAME OwnLibraries.Linked${order} COMMAND ${program})
endforeach()
