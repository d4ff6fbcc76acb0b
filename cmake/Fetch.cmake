# Downloads the library's dependencies from their makers, where FLIPSHEET_FETCH allows it.
# Their own CMake files are not run, since those would add targets, options and install rules to the host's build.
# FETCHCONTENT_SOURCE_DIR_FLIPSHEET_<NAME> names a folder to use in place of a download.
include(FetchContent)
if(POLICY CMP0135)
    cmake_policy(SET CMP0135 NEW) # Unpacked files get the present time, so a new release is compiled again.
endif()

# flipsheet_upstream(<name> <archive> [SHA256 <hash>] HEADERS <include folder> [SOURCES <file>...])
# Paths are within the archive. One that has no hash is named by a commit.
function(flipsheet_upstream name url)
    cmake_parse_arguments(PARSE_ARGV 2 arg "" "SHA256;HEADERS" SOURCES)
    string(REPEAT "[0-9a-f]" 40 commit)
    if(arg_SHA256)
        list(APPEND url URL_HASH SHA256=${arg_SHA256})
    elseif(NOT url MATCHES "/${commit}\\.")
        message(FATAL_ERROR "The download of ${name} is pinned by neither a hash nor a commit.")
    endif()
    set(flipsheet_url_${name} ${url} PARENT_SCOPE)
    set(flipsheet_headers_${name} ${arg_HEADERS} PARENT_SCOPE)
    set(flipsheet_sources_${name} ${arg_SOURCES} PARENT_SCOPE)
endfunction()

# In `./dev consumers fetch`, Debian 12's packages stand in for these archives. They are of the same releases,
# except for stb, zlib and giflib, which are newer here.
flipsheet_upstream(glm https://github.com/g-truc/glm/releases/download/0.9.9.8/glm-0.9.9.8.zip
    SHA256 37e2a3d62ea3322e43593c34bae29f57e3e251ea89f4067506c94043769ade4c HEADERS .)
# It has stb_image 2.30.
flipsheet_upstream(stb https://github.com/nothings/stb/archive/f75e8d1cad7d90d72ef7a4661f1b994ef78b4e31.tar.gz HEADERS .)
flipsheet_upstream(xxHash https://github.com/Cyan4973/xxHash/archive/v0.8.1.tar.gz
    SHA256 3bb6b7d6f30c591dd65aaaff1c8b7a5b94d81687998ca9400082c739a690436c HEADERS .)
# It is version 3.9.0.
flipsheet_upstream(fast_float
    https://github.com/fastfloat/fast_float/archive/7a6fe5ee799bc5583b9f8ac62966b15d669bed0f.tar.gz HEADERS include)
flipsheet_upstream(utfcpp https://github.com/nemtrif/utfcpp/archive/v3.2.3.tar.gz
    SHA256 3ba9b0dbbff08767bdffe8f03b10e596ca351228862722e4c9d4d126d2865250 HEADERS source)
flipsheet_upstream(nlohmann_json https://github.com/nlohmann/json/archive/v3.11.2.tar.gz
    SHA256 d69f9deb6a75e2580465c6c4c5111b89c4dc2fa94e3a85fcd2ffcd9a143d9273 HEADERS include)
# Only for the header that glad generated for it.
flipsheet_upstream(glfw https://github.com/glfw/glfw/archive/3.3.8.tar.gz
    SHA256 f30f42e05f11e5fc62483e513b0488d5bceeab7d9c5da0ffe2252ad81816c713 HEADERS deps)
flipsheet_upstream(pugixml https://github.com/zeux/pugixml/archive/v1.13.tar.gz
    SHA256 5c5ad5d7caeb791420408042a7d88c2c6180781bf218feca259fd9d840a888e1 HEADERS src SOURCES src/pugixml.cpp)
flipsheet_upstream(ZLIB https://github.com/madler/zlib/releases/download/v1.3.1/zlib-1.3.1.tar.gz
    SHA256 9a93b2b7dfdac77ceba5a558a580e74667dd6fede4585b91eefb60f03b72df23
    HEADERS . SOURCES adler32.c compress.c crc32.c deflate.c inffast.c inflate.c inftrees.c trees.c uncompr.c zutil.c)
flipsheet_upstream(GIF https://downloads.sourceforge.net/project/giflib/giflib-5.x/giflib-5.2.2.tar.gz
    SHA256 be7ffbd057cadebe2aa144542fd90c6838c6a083b5e8a9048b8ee3b66b29d5fb
    HEADERS . SOURCES dgif_lib.c egif_lib.c gif_err.c gif_hash.c gifalloc.c openbsd-reallocarray.c quantize.c)
flipsheet_upstream(hwy https://github.com/google/highway/archive/1.0.3.tar.gz
    SHA256 566fc77315878473d9a6bd815f7de78c73734acdcb745c3dde8579560ac5440e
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
