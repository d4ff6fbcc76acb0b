# Compiles each top folder of each target, with the folders in it, as one file.
# Most of the time of the compiler, and of clang-tidy, goes to
# the standard headers, and small functions can then be inlined across a folder.
# It needs the private names within one folder to differ.

function(flipsheet_unite_target target)
    get_target_property(sources ${target} SOURCES)
    get_target_property(base ${target} SOURCE_DIR)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
    # GCC takes the included sources for headers.
    target_compile_options(${target} PRIVATE $<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-subobject-linkage>)
    foreach(source IN LISTS sources)
        cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY ${base} NORMALIZE)
        cmake_path(RELATIVE_PATH source BASE_DIRECTORY ${PROJECT_SOURCE_DIR} OUTPUT_VARIABLE relative)
        if(relative MATCHES "^(src|tests|examples)/([^/.]+).*\\.cpp$")
            set(folder ${CMAKE_MATCH_2})
            # These libraries are configured by macros for one file, or include it again.
            file(STRINGS ${source} needs_own_file REGEX "#include <(stb_|hwy/foreach)")
            if(NOT needs_own_file)
                set_source_files_properties(${source} TARGET_DIRECTORY ${target} PROPERTIES UNITY_GROUP ${folder})
            endif()
        endif()
    endforeach()
endfunction()

function(flipsheet_unite directory)
    get_directory_property(targets DIRECTORY ${directory} BUILDSYSTEM_TARGETS)
    foreach(target IN LISTS targets)
        get_target_property(type ${target} TYPE)
        if(type MATCHES "EXECUTABLE|STATIC_LIBRARY|SHARED_LIBRARY")
            flipsheet_unite_target(${target})
        endif()
    endforeach()
    get_directory_property(children DIRECTORY ${directory} SUBDIRECTORIES)
    foreach(child IN LISTS children)
        flipsheet_unite(${child})
    endforeach()
endfunction()

flipsheet_unite(${PROJECT_SOURCE_DIR})
