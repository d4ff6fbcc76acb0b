# Dear ImGui with its GLFW and OpenGL 3 back ends, as the target flipsheet_imgui. Where it is missing, so is that target.
# vcpkg and conda-forge ship a CMake package. Debian ships a pkg-config file, and keeps the back ends in a subfolder.
include_guard(GLOBAL)

find_package(glfw3 QUIET)
find_package(imgui CONFIG QUIET)
find_package(PkgConfig QUIET)
if(PkgConfig_FOUND AND NOT imgui_FOUND)
    pkg_check_modules(FLIPSHEET_IMGUI QUIET imgui)
endif()
if(NOT glfw3_FOUND OR NOT (imgui_FOUND OR FLIPSHEET_IMGUI_FOUND))
    message(STATUS "flipsheet: no editor and no own_entities example without libimgui-dev and libglfw3-dev")
    return()
endif()

add_library(flipsheet_imgui INTERFACE)
if(imgui_FOUND)
    target_link_libraries(flipsheet_imgui INTERFACE imgui::imgui)
else()
    find_path(FLIPSHEET_IMGUI_BACKENDS_DIR imgui_impl_glfw.h HINTS ${FLIPSHEET_IMGUI_INCLUDE_DIRS}
        PATH_SUFFIXES backends REQUIRED)
    target_include_directories(flipsheet_imgui SYSTEM INTERFACE
        ${FLIPSHEET_IMGUI_INCLUDE_DIRS} ${FLIPSHEET_IMGUI_BACKENDS_DIR})
    target_link_libraries(flipsheet_imgui INTERFACE ${FLIPSHEET_IMGUI_LINK_LIBRARIES})
endif()
target_link_libraries(flipsheet_imgui INTERFACE glfw ${CMAKE_DL_LIBS})
