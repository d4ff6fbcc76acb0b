# The CMake package, the pkg-config files and CPack's packages. Every path in them is relative, so a prefix can move.
include(CMakePackageConfigHelpers)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/flipsheet)
set(staged ${PROJECT_BINARY_DIR}/package)

# What a program that links flipsheet::flipsheet needs besides: its name for find_package, its Debian package, and
# its name for pkg-config, or a linker flag where it has none. A static library hands on its private ones.
set(dependencies "")
if(TARGET flipsheet)
    list(APPEND dependencies glm libglm-dev glm)
    if(FLIPSHEET_HIGHWAY AND NOT BUILD_SHARED_LIBS)
        list(APPEND dependencies hwy libhwy-dev libhwy)
    endif()
    if(FLIPSHEET_IMPORT AND NOT BUILD_SHARED_LIBS)
        list(APPEND dependencies pugixml libpugixml-dev pugixml ZLIB zlib1g-dev zlib GIF libgif-dev -lgif)
    endif()
endif()
foreach(column cmake_names debian_names pc_names)
    set(${column} "")
endforeach()
while(dependencies)
    foreach(column cmake_names debian_names pc_names)
        list(POP_FRONT dependencies cell)
        list(APPEND ${column} ${cell})
    endforeach()
endwhile()
set(deb_depends ${debian_names})
if(FLIPSHEET_WEBP AND NOT BUILD_SHARED_LIBS)
    list(APPEND pc_names libwebpdemux libwebp)
    list(APPEND deb_depends libwebp-dev)
endif()
if(FLIPSHEET_ZSTD AND NOT BUILD_SHARED_LIBS)
    list(APPEND pc_names libzstd)
    list(APPEND deb_depends libzstd-dev)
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
Requires: $<JOIN:$<FILTER:${needs},EXCLUDE,^-l>, >
Cflags: -I\${includedir}$<$<BOOL:${BUILD_SHARED_LIBS}>: -DFLIPSHEET_SHARED>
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
if(TARGET flipsheet_tool)
    flipsheet_install(flipsheet_tool ${CMAKE_INSTALL_FULL_BINDIR})
endif()
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/flipsheet)

configure_file(cmake/flipsheet-config.cmake.in ${staged}/flipsheet-config.cmake @ONLY)
write_basic_package_version_file(${staged}/flipsheet-config-version.cmake COMPATIBILITY SameMinorVersion)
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
