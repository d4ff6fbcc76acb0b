target_sources(flipsheet PRIVATE atlas.cpp transform.cpp)

find_path(FLIPSHEET_STB_DIR stb_image.h PATH_SUFFIXES stb DOC "The folder that holds stb's headers")
if(NOT FLIPSHEET_STB_DIR)
    message(FATAL_ERROR "flipsheet needs stb: install libstb-dev (Debian, Ubuntu) or its equivalent")
endif()
target_include_directories(flipsheet SYSTEM PRIVATE ${FLIPSHEET_STB_DIR})
target_sources(flipsheet PRIVATE image_format.cpp load_image.cpp packer.cpp rect_pack.cpp save_png.cpp)
