# Downloads the library's dependencies from their makers, where FLIPSHEET_FETCH allows it.
# Their own CMake files are not run, since those would add targets, options and install rules to the host's build.
# FETCHCONTENT_SOURCE_DIR_FLIPSHEET_<NAME> names a folder to use in place of a download.
include(FetchContent)
if(POLICY CMP0135)
    cmake_policy(SET CMP0135 NEW) # Unpacked files get the present time, so a new release is compiled again.
endif()

# flipsheet_upstream(<name> <archive> HEADERS <include folder> [SOURCES <file>...]), with paths within the archive.
function(flipsheet_upstream name url)
    cmake_parse_arguments(PARSE_ARGV 2 arg "" HEADERS SOURCES)
    set(flipsheet_url_${name} ${url} PARENT_SCOPE)
    set(flipsheet_headers_${name} ${arg_HEADERS} PARENT_SCOPE)
    set(flipsheet_sources_${name} ${arg_SOURCES} PARENT_SCOPE)
endfunction()

# In `./dev consumers fetch`, Debian 12's packages stand in for these archives. They are of the same releases,
# except for zlib and giflib, which are newer here.
flipsheet_upstream(glm https://github.com/g-truc/glm/archive/refs/tags/0.9.9.8.tar.gz HEADERS .)
flipsheet_upstream(stb https://github.com/nothings/stb/archive/8b5f1f37b5b75829fc72d38e7b5d4bcbf8a26d55.tar.gz HEADERS .)
flipsheet_upstream(xxHash https://github.com/Cyan4973/xxHash/archive/refs/tags/v0.8.1.tar.gz HEADERS .)
flipsheet_upstream(fast_float https://github.com/fastfloat/fast_float/archive/refs/tags/v3.9.0.tar.gz HEADERS include)
flipsheet_upstream(utfcpp https://github.com/nemtrif/utfcpp/archive/refs/tags/v3.2.3.tar.gz HEADERS source)
flipsheet_upstream(nlohmann_json https://github.com/nlohmann/json/releases/download/v3.11.2/json.tar.xz HEADERS include)
# Only for the header that glad generated for it.
flipsheet_upstream(glfw https://github.com/glfw/glfw/archive/refs/tags/3.3.8.tar.gz HEADERS deps)
flipsheet_upstream(pugixml https://github.com/zeux/pugixml/archive/refs/tags/v1.13.tar.gz
    HEADERS src SOURCES src/pugixml.cpp)
flipsheet_upstream(ZLIB https://github.com/madler/zlib/archive/refs/tags/v1.3.1.tar.gz
    HEADERS . SOURCES adler32.c compress.c crc32.c deflate.c inffast.c inflate.c inftrees.c trees.c uncompr.c zutil.c)
flipsheet_upstream(GIF https://downloads.sourceforge.net/project/giflib/giflib-5.x/giflib-5.2.2.tar.gz
    HEADERS . SOURCES dgif_lib.c egif_lib.c gif_err.c gif_hash.c gifalloc.c openbsd-reallocarray.c quantize.c)
flipsheet_upstream(hwy https://github.com/google/highway/archive/refs/tags/1.0.3.tar.gz
    HEADERS . SOURCES hwy/aligned_allocator.cc hwy/per_target.cc hwy/print.cc hwy/targets.cc)

# flipsheet_fetch(<name> <variable>): sets the variable to the include folder, or to nothing if it may not be fetched.
# The global property FLIPSHEET_FETCHED_<name> then holds the top folder of its sources.
function(flipsheet_fetch name result)
    set(${result} "" PARENT_SCOPE)
    if(NOT FLIPSHEET_FETCH OR NOT flipsheet_url_${name})
        return()
    endif()
    get_property(root GLOBAL PROPERTY FLIPSHEET_FETCHED_${name})
    if(NOT root)
        message(STATUS "flipsheet: fetching ${name}, which is not installed (FLIPSHEET_FETCH=OFF forbids this)")
        # The prefix leaves the plain name free for the host's own FetchContent.
        string(TOLOWER flipsheet_${name} content)
        FetchContent_Declare(${content} URL ${flipsheet_url_${name}} TLS_VERIFY ON SOURCE_SUBDIR no-such-folder)
        FetchContent_MakeAvailable(${content})
        set(root ${${content}_SOURCE_DIR})
        set_property(GLOBAL PROPERTY FLIPSHEET_FETCHED_${name} ${root})
    endif()
    cmake_path(ABSOLUTE_PATH flipsheet_headers_${name} BASE_DIRECTORY ${root} NORMALIZE OUTPUT_VARIABLE headers)
    set(${result} ${headers} PARENT_SCOPE)
endfunction()

# flipsheet_fetch_target(<name> <target>): fetches it as an imported target, which only the calling folder sees, so that
# the host may still make one of that name. Its code becomes part of whatever links it.
function(flipsheet_fetch_target name target)
    flipsheet_fetch(${name} headers)
    if(NOT headers)
        return()
    endif()
    add_library(${target} INTERFACE IMPORTED)
    target_include_directories(${target} INTERFACE ${headers})
    if(NOT flipsheet_sources_${name})
        return()
    endif()
    set(objects flipsheet_fetched_${name})
    if(NOT TARGET ${objects})
        get_property(root GLOBAL PROPERTY FLIPSHEET_FETCHED_${name})
        list(TRANSFORM flipsheet_sources_${name} PREPEND ${root}/ OUTPUT_VARIABLE sources)
        add_library(${objects} OBJECT ${sources})
        target_include_directories(${objects} PRIVATE ${headers})
        target_compile_features(${objects} PRIVATE cxx_std_17)
        target_compile_options(${objects} PRIVATE -w)
        set_target_properties(${objects} PROPERTIES POSITION_INDEPENDENT_CODE ON UNITY_BUILD OFF
            C_VISIBILITY_PRESET hidden CXX_VISIBILITY_PRESET hidden)
    endif()
    target_sources(${target} INTERFACE $<TARGET_OBJECTS:${objects}>)
endfunction()
