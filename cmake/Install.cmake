# The CMake package, the pkg-config files and CPack's packages. Every path in them is relative, so a prefix can move.
include(CMakePackageConfigHelpers)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/flipsheet)
set(staged ${PROJECT_BINARY_DIR}/package)

# What a program that links flipsheet::flipsheet needs besides: its name for find_package, its Debian package, and
# its name for pkg-config, or flags where it has none. A static library hands on its private ones.
get_property(cmake_names GLOBAL PROPERTY FLIPSHEET_CMAKE_NAMES)
get_property(debian_names GLOBAL PROPERTY FLIPSHEET_DEBIAN_NAMES)
get_property(pc_names GLOBAL PROPERTY FLIPSHEET_PC_NAMES)
get_property(found_libraries GLOBAL PROPERTY FLIPSHEET_FOUND_LIBRARIES)
get_property(found_packages GLOBAL PROPERTY FLIPSHEET_FOUND_PACKAGES)
set(deb_depends ${debian_names} ${found_packages})
list(REMOVE_DUPLICATES deb_depends)

# The public headers include glm's, which has no pkg-config file. A fetched glm is installed with them.
get_property(fetched_glm GLOBAL PROPERTY FLIPSHEET_FETCHED_glm)
if(fetched_glm)
    set(bundled ${CMAKE_INSTALL_INCLUDEDIR}/flipsheet/bundled)
    install(DIRECTORY ${fetched_glm}/glm DESTINATION ${bundled})
    install(FILES ${fetched_glm}/copying.txt DESTINATION ${bundled}/glm)
    target_include_directories(flipsheet INTERFACE $<INSTALL_INTERFACE:${bundled}>)
    list(APPEND pc_names [[-I${includedir}/flipsheet/bundled]])
elseif(TARGET flipsheet)
    find_path(FLIPSHEET_GLM_DIR glm/glm.hpp HINTS ${glm_DIR}/../../include ${glm_DIR}/../../../include
        DOC "The folder that holds glm/glm.hpp, for flipsheet.pc")
    if(FLIPSHEET_GLM_DIR AND NOT FLIPSHEET_GLM_DIR STREQUAL "/usr/include")
        list(APPEND pc_names -I${FLIPSHEET_GLM_DIR})
    endif()
endif()

# flipsheet_install(<target> <its install folder>): it finds the shared libraries from there.
function(flipsheet_install target folder)
    if(BUILD_SHARED_LIBS AND NOT DEFINED CMAKE_INSTALL_RPATH)
        file(RELATIVE_PATH to_libraries ${folder} ${CMAKE_INSTALL_FULL_LIBDIR})
        set_target_properties(${target} PROPERTIES
            INSTALL_RPATH $<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>/${to_libraries})
    endif()
    install(TARGETS ${target} ${ARGN})
endfunction()

# flipsheet_install_library(<target> <component> <name for pkg-config> <what it needs, as in pc_names>...)
function(flipsheet_install_library target component pc_name)
    flipsheet_install(${target} ${CMAKE_INSTALL_FULL_LIBDIR} EXPORT flipsheet_${component})
    install(EXPORT flipsheet_${component} NAMESPACE flipsheet:: FILE ${component}-targets.cmake
        DESTINATION ${package_dir})

    foreach(folder LIBDIR INCLUDEDIR)
        file(RELATIVE_PATH to_${folder} ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_${folder}})
    endforeach()
    set(needs "${ARGN}")
    file(GENERATE OUTPUT ${staged}/${pc_name}.pc CONTENT "\
libdir=\${pcfiledir}/${to_LIBDIR}
includedir=\${pcfiledir}/${to_INCLUDEDIR}

Name: ${pc_name}
Description: ${PROJECT_DESCRIPTION}
Version: ${PROJECT_VERSION}
Requires: $<JOIN:$<FILTER:${needs},EXCLUDE,^->, >
Cflags: -I\${includedir}$<$<BOOL:${BUILD_SHARED_LIBS}>: -DFLIPSHEET_SHARED> $<JOIN:$<FILTER:${needs},INCLUDE,^-I>, >
Libs: -L\${libdir} -l${target} $<JOIN:$<FILTER:${needs},INCLUDE,^-l>, >
")
    install(FILES ${staged}/${pc_name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

flipsheet_install_library(flipsheet_anim anim flipsheet-anim)
if(TARGET flipsheet)
    flipsheet_install_library(flipsheet flipsheet flipsheet flipsheet-anim ${pc_names})
    install(DIRECTORY include/flipsheet TYPE INCLUDE)
else()
    install(DIRECTORY include/flipsheet/anim include/flipsheet/core DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/flipsheet)
    install(FILES include/flipsheet/anim.hpp DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/flipsheet)
endif()
set(self_contained anim) # The components that need no other, and no package.
if(TARGET flipsheet_c)
    if(FLIPSHEET_C_SHARED AND NOT BUILD_SHARED_LIBS)
        list(APPEND self_contained c)
    endif()
    # A C compiler does not link the C++ runtime by itself.
    set(c_needs ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
    list(FILTER c_needs INCLUDE REGEX "^(stdc\\+\\+|c\\+\\+|m)$")
    list(TRANSFORM c_needs PREPEND -l)
    get_target_property(c_type flipsheet_c TYPE)
    if(c_type STREQUAL "STATIC_LIBRARY")
        flipsheet_install_library(flipsheet_c c flipsheet-c -lflipsheet -lflipsheet_anim ${pc_names} ${c_needs})
    else()
        flipsheet_install_library(flipsheet_c c flipsheet-c)
    endif()
endif()
if(TARGET flipsheet_tool)
    flipsheet_install(flipsheet_tool ${CMAKE_INSTALL_FULL_BINDIR})
endif()
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/flipsheet)

configure_file(cmake/flipsheet-config.cmake.in ${staged}/flipsheet-config.cmake @ONLY)
# Programs that were written for an earlier 0.x still compile.
write_basic_package_version_file(${staged}/flipsheet-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${staged}/flipsheet-config.cmake ${staged}/flipsheet-config-version.cmake DESTINATION ${package_dir})

if(PROJECT_IS_TOP_LEVEL)
    if(WIN32)
        set(CPACK_GENERATOR ZIP)
    else()
        set(CPACK_GENERATOR TGZ)
    endif()
    set(CPACK_PACKAGE_CONTACT "The flipsheet authors" CACHE STRING "The maintainer that a .deb names")
    set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
    set(CPACK_SOURCE_IGNORE_FILES "/\\\\.git" ^${PROJECT_SOURCE_DIR}/build/ ^${PROJECT_BINARY_DIR}/)
    set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
    set(CPACK_DEBIAN_PACKAGE_SECTION libdevel)
    set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "The C++20 library, with its headers and its CMake and pkg-config files.")
    set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
    list(JOIN deb_depends ", " CPACK_DEBIAN_PACKAGE_DEPENDS)
    include(CPack)
endif()
