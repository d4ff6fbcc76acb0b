include(${PROJECT_SOURCE_DIR}/cmake/Shaders.cmake)

set(generated ${CMAKE_CURRENT_BINARY_DIR}/generated)
flipsheet_embed_shaders(${generated}/gl/shaders.hpp
    ${PROJECT_SOURCE_DIR}/shaders/sprite.vert ${PROJECT_SOURCE_DIR}/shaders/sprite.frag)

# The library takes only GL's types and constants from a header, so any of three serves: the system's, one that glad
# generates now, or the one that glad generated for GLFW.
find_path(FLIPSHEET_GL_DIR GL/glcorearb.h DOC "The folder that holds GL/glcorearb.h")
include(${PROJECT_SOURCE_DIR}/cmake/Glad.cmake)
if(FLIPSHEET_GL_DIR)
    set(gl_headers ${FLIPSHEET_GL_DIR})
    target_compile_definitions(flipsheet PRIVATE FLIPSHEET_GL_CORE_HEADER)
elseif(FLIPSHEET_GLAD)
    flipsheet_glad(${generated}/glad "")
    set(gl_headers ${generated}/glad/include)
else()
    flipsheet_fetch(glfw gl_headers)
endif()
if(NOT gl_headers)
    flipsheet_missing(libgl-dev "OpenGL's header GL/glcorearb.h")
endif()

target_include_directories(flipsheet SYSTEM PRIVATE ${generated} ${gl_headers})
target_sources(flipsheet PRIVATE
    buffers.cpp context_mark.cpp functions.cpp instance_drawer.cpp library_hold.cpp lights.cpp materials.cpp pass.cpp
    programs.cpp renderer.cpp scene_drawer.cpp state_guard.cpp target.cpp textures/texture_store.cpp
    textures/textures.cpp unit_plan.cpp)
target_link_libraries(flipsheet PRIVATE ${CMAKE_DL_LIBS})
if(CMAKE_DL_LIBS AND NOT BUILD_SHARED_LIBS)
    set_property(GLOBAL APPEND PROPERTY FLIPSHEET_PC_NAMES -l${CMAKE_DL_LIBS})
endif()
