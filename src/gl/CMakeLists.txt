include(${PROJECT_SOURCE_DIR}/cmake/Glad.cmake)
include(${PROJECT_SOURCE_DIR}/cmake/Shaders.cmake)

set(generated ${CMAKE_CURRENT_BINARY_DIR}/generated)
flipsheet_glad(${generated}/glad "")
flipsheet_embed_shaders(${generated}/gl/shaders.hpp
    ${PROJECT_SOURCE_DIR}/shaders/sprite.vert ${PROJECT_SOURCE_DIR}/shaders/sprite.frag)

target_include_directories(flipsheet SYSTEM PRIVATE ${generated} ${generated}/glad/include)
target_sources(flipsheet PRIVATE
    buffers.cpp functions.cpp instance_drawer.cpp materials.cpp pass.cpp programs.cpp renderer.cpp scene_drawer.cpp
    state_guard.cpp target.cpp texture_array.cpp textures.cpp unit_plan.cpp)
