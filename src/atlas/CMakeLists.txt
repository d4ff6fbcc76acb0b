flipsheet_require_header(libstb-dev stb FLIPSHEET_STB_DIR stb_image.h stb)
if(EXISTS "${FLIPSHEET_STB_DIR}/stb_image.h")
    file(STRINGS ${FLIPSHEET_STB_DIR}/stb_image.h title LIMIT_COUNT 1)
    if(title MATCHES " v([0-9.]+) " AND CMAKE_MATCH_1 VERSION_LESS 2.30)
        message(STATUS "flipsheet: the installed stb_image is ${CMAKE_MATCH_1}. If your program loads strangers' images, "
            "set FLIPSHEET_STB_DIR to OFF, which downloads 2.30, or to a folder that has it.")
    endif()
endif()
target_sources(flipsheet PRIVATE atlas.cpp frame_transform.cpp
    image/image_format.cpp image/load_image.cpp image/save_png.cpp
    pack/bake.cpp pack/packer.cpp pack/palette_table.cpp pack/rect_allocator.cpp pack/rect_pack.cpp pack/rescale.cpp
    pack/texel_block.cpp pack/texture_layout.cpp)
