# Finds the dependencies. Each comes from the first of these that has it: the host project's own targets, the system's
# packages, and the sources that Fetch.cmake downloads. Whatever is still missing is named at the end, in one message.
include(${CMAKE_CURRENT_LIST_DIR}/Fetch.cmake)

# flipsheet_missing(<Debian package> <name>): notes it for flipsheet_report_missing.
function(flipsheet_missing debian_package name)
    set_property(GLOBAL APPEND PROPERTY FLIPSHEET_MISSING "  ${name} (${debian_package})")
endfunction()

function(flipsheet_report_missing)
    get_property(missing GLOBAL PROPERTY FLIPSHEET_MISSING)
    if(NOT missing)
        return()
    endif()
    list(REMOVE_DUPLICATES missing)
    list(JOIN missing "\n" lines)
    set(advice "")
    if(NOT FLIPSHEET_FETCH)
        string(APPEND advice "With FLIPSHEET_FETCH=ON, those of the library itself are downloaded. ")
    endif()
    if(FLIPSHEET_TOOL OR FLIPSHEET_EXAMPLES OR FLIPSHEET_TESTS)
        string(APPEND advice "Fewer are needed with FLIPSHEET_TOOL, FLIPSHEET_EXAMPLES and FLIPSHEET_TESTS off. ")
    endif()
    message(FATAL_ERROR "flipsheet needs these packages, which were not found. "
        "Their names on Debian and Ubuntu are in brackets.\n${lines}\n${advice}See docs/installing.md.")
endfunction()

# flipsheet_require(<Debian package> <find_package arguments>...): makes the package's targets usable in this folder.
# A host's own target of the usual name, such as glm::glm, serves instead.
macro(flipsheet_require debian_package name)
    if(NOT TARGET ${name}::${name})
        # A standalone build compiles the sources in, where an installed library would be a further file to ship.
        if(FLIPSHEET_STANDALONE AND flipsheet_sources_${name})
            set(${name}_FOUND OFF)
        else()
            find_package(${name} ${ARGN} QUIET)
        endif()
        if(NOT ${name}_FOUND)
            flipsheet_fetch_target(${name} ${name}::${name})
            if(NOT TARGET ${name}::${name})
                flipsheet_missing(${debian_package} ${name})
            endif()
        endif()
    endif()
endmacro()

# flipsheet_link(<PUBLIC or PRIVATE> <Debian package> <its flags or name for pkg-config> <find_package arguments>...)
# Requires a package and links it to the library. Unless it was fetched, the programs that use an installed flipsheet
# may need it too, so it is noted for Install.cmake.
function(flipsheet_link scope debian_package pc_name name)
    flipsheet_require(${debian_package} ${name} ${ARGN})
    get_property(fetched GLOBAL PROPERTY FLIPSHEET_FETCHED_${name})
    if(fetched)
        target_link_libraries(flipsheet ${scope} $<BUILD_INTERFACE:${name}::${name}>)
    else()
        target_link_libraries(flipsheet ${scope} ${name}::${name})
        if(scope STREQUAL "PUBLIC" OR NOT BUILD_SHARED_LIBS)
            set_property(GLOBAL APPEND PROPERTY FLIPSHEET_CMAKE_NAMES ${name})
            set_property(GLOBAL APPEND PROPERTY FLIPSHEET_DEBIAN_NAMES ${debian_package})
            set_property(GLOBAL APPEND PROPERTY FLIPSHEET_PC_NAMES ${pc_name})
        endif()
    endif()
endfunction()

# flipsheet_require_header(<Debian package> <name> <cache variable> <header> [<folder it may be in>]): for a library
# that is used as headers alone, and so is never handed on to a host. The variable holds its include folder.
function(flipsheet_require_header debian_package name variable header)
    # What these libraries' own builds, and package managers, call their targets.
    set(targets_of_xxHash xxHash::xxhash)
    set(targets_of_fast_float FastFloat::fast_float)
    set(targets_of_utfcpp utf8cpp::utf8cpp utf8::cpp utf8cpp)
    foreach(target ${name}::${name} ${targets_of_${name}})
        if(TARGET ${target})
            target_include_directories(flipsheet SYSTEM PRIVATE
                $<TARGET_PROPERTY:${target},INTERFACE_INCLUDE_DIRECTORIES>)
            return()
        endif()
    endforeach()

    if("${${variable}}" STREQUAL "${${variable}_FETCHED}")
        unset(${variable} CACHE) # Look again, since it may have been installed, or pinned to another release.
    endif()
    find_path(${variable} ${header} PATH_SUFFIXES ${ARGN} DOC "The folder that holds ${header}")
    set(folder ${${variable}})
    if(NOT folder)
        flipsheet_fetch(${name} folder)
        set(${variable} "${folder}" CACHE PATH "The folder that holds ${header}" FORCE)
        set(${variable}_FETCHED "${folder}" CACHE INTERNAL "")
    endif()
    if(folder)
        target_include_directories(flipsheet SYSTEM PRIVATE ${folder})
    else()
        flipsheet_missing(${debian_package} ${name})
    endif()
endfunction()
