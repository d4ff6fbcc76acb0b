# Other languages load a shared library, so a build of this project alone makes one, with the C++ library inside it.
if(BUILD_SHARED_LIBS OR FLIPSHEET_STANDALONE OR (PROJECT_IS_TOP_LEVEL AND NOT CMAKE_CROSSCOMPILING))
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
    if(FLIPSHEET_STANDALONE AND MINGW)
        target_link_options(flipsheet_c PRIVATE -static)
    elseif(FLIPSHEET_STANDALONE AND UNIX AND NOT APPLE)
        target_link_options(flipsheet_c PRIVATE -static-libstdc++ -static-libgcc)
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
    SOVERSION 1 # A program goes on working with later libraries.
    POSITION_INDEPENDENT_CODE ON
    CXX_VISIBILITY_PRESET hidden
    VISIBILITY_INLINES_HIDDEN ON)
target_include_directories(flipsheet_c
    PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
    PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(flipsheet_c PRIVATE flipsheet::flipsheet)
math(EXPR number "10000 * ${PROJECT_VERSION_MAJOR} + 100 * ${PROJECT_VERSION_MINOR} + ${PROJECT_VERSION_PATCH}")
target_compile_definitions(flipsheet_c PRIVATE FLIPSHEET_VERSION_NUMBER=${number})
target_sources(flipsheet_c PRIVATE
    animation.cpp assets.cpp calls.cpp cameras.cpp content.cpp crowds.cpp drawing.cpp loading.cpp map_data.cpp maps.cpp
    playing.cpp queries.cpp renderer.cpp scene.cpp shapes.cpp sheets.cpp skeletons.cpp sprites.cpp text.cpp tweens.cpp)
