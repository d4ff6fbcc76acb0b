# Builds and installs flipsheet's dependencies for a platform that Debian has no binaries for.
# SOURCES is the folder into which `./dev cross` has unpacked Debian's source packages.
cmake_minimum_required(VERSION 3.21)
project(dependencies LANGUAGES C CXX)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

# These are headers only, so the machine's own packages serve.
install(DIRECTORY /usr/include/glm /usr/include/nlohmann /usr/include/stb /usr/include/fast_float
    /usr/include/utf8cpp TYPE INCLUDE)
install(FILES /usr/include/cxxopts.hpp /usr/include/xxhash.h TYPE INCLUDE)
install(DIRECTORY /usr/share/cmake/glm /usr/share/cmake/nlohmann_json /usr/lib/cmake/cxxopts DESTINATION share/cmake)

# giflib has no CMake build, and that of zlib needs files which Debian removes.
file(GLOB z_sources ${SOURCES}/zlib/*.c)
list(FILTER z_sources EXCLUDE REGEX "/gz[a-z]*\\.c$")
add_library(z STATIC ${z_sources})
set(gif_sources dgif_lib.c egif_lib.c gif_err.c gif_hash.c gifalloc.c openbsd-reallocarray.c quantize.c)
list(TRANSFORM gif_sources PREPEND ${SOURCES}/giflib/)
add_library(gif STATIC ${gif_sources})
install(TARGETS z gif)
install(FILES ${SOURCES}/zlib/zlib.h ${SOURCES}/zlib/zconf.h ${SOURCES}/giflib/gif_lib.h TYPE INCLUDE)

add_subdirectory(${SOURCES}/pugixml pugixml)

if(EMSCRIPTEN)
    add_compile_options(-fexceptions)
endif()
set(BUILD_GMOCK OFF CACHE BOOL "")
add_subdirectory(/usr/src/googletest googletest)

# Emscripten brings its own GLFW, and a page cannot choose vector instructions while it runs.
if(NOT EMSCRIPTEN)
    foreach(part HWY_ENABLE_CONTRIB HWY_ENABLE_EXAMPLES HWY_ENABLE_TESTS
            GLFW_BUILD_DOCS GLFW_BUILD_EXAMPLES GLFW_BUILD_TESTS)
        set(${part} OFF CACHE BOOL "")
    endforeach()
    if(NOT WIN32)
        set(GLFW_USE_OSMESA ON CACHE BOOL "It opens no window, and so links without X11")
    endif()
    add_subdirectory(${SOURCES}/highway highway)
    add_subdirectory(${SOURCES}/glfw3 glfw)
endif()
