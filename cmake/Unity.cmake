# Compiles each top folder of each target, with the folders in it, as one file; the library's small folders share one.
# Much of the time of the compiler, and of clang-tidy, goes to the standard headers, and small functions can then be
# inlined across a folder. It needs the private names within one such file to differ.
set(small_folders assets atlas gl math mesh panel shape_kinds sheet skeleton text tilemap)

# Cold code is what no frame runs: it reads files, packs sheets, or changes a scene's content.
# The readers of files make one file, and all other cold code another. With FLIPSHEET_QUICK_BUILD they are compiled at
# -O1, in less than half the time.
set(cold_sources
    apps/ assets/ atlas/image/ atlas/pack/bake atlas/pack/pa atlas/pack/rect atlas/pack/texture import/ sheet/grid
    sheet/find_frames sheet/frame_prints
    pose/check_skeleton pose/measure_rig pose/rig sheet/baked_effect sheet/check_emitter sheet/pose_frames sheet/sheet
    gl/functions gl/textures/texture_store
    scene/content/content_editor scene/content/content_slots scene/content/frame_keys scene/content/waiting_sprites)
list(JOIN cold_sources | cold_sources)
set(cold_options $<$<CONFIG:Release,RelWithDebInfo>:-O1>)

function(flipsheet_unite_target target)
    get_target_property(sources ${target} SOURCES)
    get_target_property(base ${target} SOURCE_DIR)
    get_target_property(build_folder ${target} BINARY_DIR)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
    # GCC takes the included sources for headers.
    target_compile_options(${target} PRIVATE $<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-subobject-linkage>)
    foreach(source IN LISTS sources)
        cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY ${base} NORMALIZE)
        cmake_path(RELATIVE_PATH source BASE_DIRECTORY ${PROJECT_SOURCE_DIR} OUTPUT_VARIABLE relative)
        if(NOT relative MATCHES "^(src|tests|examples)/([^/.]+).*\\.cpp$")
            continue()
        endif()
        set(group ${CMAKE_MATCH_2})
        set(cold OFF)
        if(relative MATCHES "^src/(${cold_sources})")
            set(cold ON)
            if(NOT group STREQUAL import)
                set(group cold)
            endif()
        elseif(target STREQUAL flipsheet AND group IN_LIST small_folders)
            set(group small)
        endif()
        # These libraries are configured by macros for one file, include it again, or define many macros.
        file(STRINGS ${source} needs_own_file REGEX "#include <(stb_|hwy/foreach|windows\\.h)")
        if(needs_own_file)
            set(compiled ${source})
        else()
            set_source_files_properties(${source} TARGET_DIRECTORY ${target} PROPERTIES UNITY_GROUP ${group})
            # CMake would leave a source with options out of its group, so they go on the file that it generates.
            set(compiled ${build_folder}/CMakeFiles/${target}.dir/Unity/unity_${group}_cxx.cxx)
        endif()
        if(cold AND FLIPSHEET_QUICK_BUILD AND NOT MSVC)
            set_source_files_properties(${compiled} TARGET_DIRECTORY ${target} PROPERTIES COMPILE_OPTIONS ${cold_options})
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
