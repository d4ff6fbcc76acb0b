# What every target of this project shares. Nothing here touches a host project's flags.

function(flipsheet_target target)
    target_compile_features(${target} PUBLIC cxx_std_20)
    set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF COMPILE_WARNING_AS_ERROR ${FLIPSHEET_WERROR})
    # A fused multiply-add rounds differently, and checksums must agree across platforms.
    if(MSVC)
        # Under /fp:precise, Microsoft's compiler does not fuse them from Visual Studio 2022 on, but clang-cl does.
        target_compile_options(${target} PRIVATE /W3 /utf-8 /fp:precise /bigobj
            $<$<CXX_COMPILER_ID:Clang>:/clang:-ffp-contract=off>)
    else()
        target_compile_options(${target} PRIVATE -ffp-contract=off -fno-math-errno)
        # These warnings take time, and are of use only to those who work on flipsheet.
        if(FLIPSHEET_TESTS OR FLIPSHEET_WERROR)
            target_compile_options(${target} PRIVATE
                $<$<COMPILE_LANGUAGE:CXX>:-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion>)
        endif()
        if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION MATCHES "^12\\.")
            # At -O3 it finds overlapping copies in a literal added to a string, where there are none (its bug 105329).
            target_compile_options(${target} PRIVATE -Wno-restrict)
        endif()
    endif()
    if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_SIZEOF_VOID_P EQUAL 8)
        # GCC does not align the stack for AVX on Windows, yet spills to it as if it had (its bug 54412).
        target_compile_options(${target} PRIVATE -Wa,-mbig-obj,-muse-unaligned-vector-move)
    elseif(EMSCRIPTEN)
        # Without this no `Error` could be caught, by the host or within the library.
        target_compile_options(${target} PUBLIC -fexceptions)
        target_link_options(${target} PUBLIC -fexceptions)
    endif()
endfunction()

# flipsheet_library(<target> <name in the package> <macro defined while it is built>)
function(flipsheet_library target exported_name building_macro)
    add_library(${target})
    add_library(flipsheet::${exported_name} ALIAS ${target})
    flipsheet_target(${target})
    set_target_properties(${target} PROPERTIES
        EXPORT_NAME ${exported_name}
        DEFINE_SYMBOL ${building_macro}
        VERSION ${PROJECT_VERSION}
        SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
        POSITION_INDEPENDENT_CODE ON
        C_VISIBILITY_PRESET hidden
        CXX_VISIBILITY_PRESET hidden
        VISIBILITY_INLINES_HIDDEN ON)
    target_include_directories(${target}
        PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
        PRIVATE ${PROJECT_SOURCE_DIR}/src)
    if(BUILD_SHARED_LIBS)
        target_compile_definitions(${target} PUBLIC FLIPSHEET_SHARED)
    endif()
endfunction()

# flipsheet_program(<target>): the tool or an example. On Windows too, its arguments arrive as UTF-8.
function(flipsheet_program target)
    flipsheet_target(${target})
    set(manifest ${PROJECT_SOURCE_DIR}/cmake/utf8.manifest)
    if(MSVC)
        target_sources(${target} PRIVATE ${manifest})
    elseif(MINGW)
        file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/utf8.rc CONTENT "1 24 \"${manifest}\"\n") # 24 is RT_MANIFEST.
        target_sources(${target} PRIVATE ${PROJECT_BINARY_DIR}/utf8.rc)
    endif()
endfunction()

# flipsheet_reads(<program> <folder>...): a page has no disk, so there the program carries the folders within it.
function(flipsheet_reads target)
    if(EMSCRIPTEN)
        foreach(folder IN LISTS ARGN)
            target_link_options(${target} PRIVATE "SHELL:--embed-file \"${folder}@${folder}\"")
        endforeach()
        target_link_options(${target} PRIVATE -sALLOW_MEMORY_GROWTH -sEXIT_RUNTIME -sWASM_BIGINT)
    endif()
endfunction()

# Adds to the library a source of plain loops, which Highway compiles once for each kind of processor.
function(flipsheet_add_plain_loops source)
    target_sources(flipsheet PRIVATE ${source})
    # Otherwise GCC makes no vector code of a loop that chooses between two floats. No result changes.
    set_source_files_properties(${source} TARGET_DIRECTORY flipsheet
        PROPERTIES COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU>:-fno-trapping-math>)
endfunction()
