flipsheet_require_header(libstb-dev stb FLIPSHEET_STB_DIR stb_image.h stb)
target_sources(flipsheet PRIVATE atlas.cpp frame_transform.cpp
    image/image_format.cpp image/load_image.cpp image/save_png.cpp
    pack/bake.cpp pack/packer.cpp pack/palette_table.cpp pack/rect_allocator.cpp pack/rect_pack.cpp pack/rescale.cpp
    pack/texel_block.cpp pack/texture_layout.cpp)
