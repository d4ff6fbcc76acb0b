# What every target of this project shares. Nothing here touches a host project's flags.

# flipsheet_require(<Debian package> <find_package arguments>...): find_package, naming what to install.
macro(flipsheet_require debian_package name)
    find_package(${name} ${ARGN} QUIET)
    if(NOT ${name}_FOUND)
        message(FATAL_ERROR "flipsheet needs ${name}: install ${debian_package} (Debian, Ubuntu) or its equivalent")
    endif()
endmacro()

function(flipsheet_target target)
    target_compile_features(${target} PUBLIC cxx_std_20)
    set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF COMPILE_WARNING_AS_ERROR ${FLIPSHEET_WERROR})
    if(MSVC)
        target_compile_options(${target} PRIVATE /W3 /utf-8 /fp:precise)
    else()
        # A fused multiply-add rounds differently, and checksums must agree across platforms.
        target_compile_options(${target} PRIVATE -ffp-contract=off
            $<$<COMPILE_LANGUAGE:CXX>:-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion>)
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
