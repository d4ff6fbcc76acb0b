# Other languages load a shared library, so a build of this project alone makes one, with the C++ library inside it.
if(BUILD_SHARED_LIBS OR (PROJECT_IS_TOP_LEVEL AND NOT CMAKE_CROSSCOMPILING))
    set(shared ON)
else()
    set(shared OFF)
endif()
option(FLIPSHEET_C_SHARED "Make flipsheet::c a shared library" ${shared})

if(FLIPSHEET_C_SHARED)
    add_library(flipsheet_c SHARED)
    target_compile_definitions(flipsheet_c PUBLIC FLS_SHARED PRIVATE FLS_BUILDING)
    if(APPLE)
        target_link_options(flipsheet_c PRIVATE "LINKER:-exported_symbol,_fls_*")
    elseif(UNIX)
        target_link_options(flipsheet_c PRIVATE "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map")
    endif()
else()
    add_library(flipsheet_c STATIC)
endif()
add_library(flipsheet::c ALIAS flipsheet_c)
flipsheet_target(flipsheet_c)
set_target_properties(flipsheet_c PROPERTIES
    EXPORT_NAME c
    INTERFACE_COMPILE_FEATURES "" # A host needs no C++.
    VERSION ${PROJECT_VERSION}
    SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
    POSITION_INDEPENDENT_CODE ON
    CXX_VISIBILITY_PRESET hidden
    VISIBILITY_INLINES_HIDDEN ON)
target_include_directories(flipsheet_c
    PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
    PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(flipsheet_c PRIVATE flipsheet::flipsheet)
target_sources(flipsheet_c PRIVATE
    calls.cpp content_api.cpp map_api.cpp playing_api.cpp renderer_api.cpp scene_api.cpp sprite_api.cpp text_api.cpp)
