flipsheet_require_header(libfast-float-dev fast_float FLIPSHEET_FAST_FLOAT_DIR fast_float/fast_float.h)
flipsheet_require_header(libutfcpp-dev utfcpp FLIPSHEET_UTFCPP_DIR utf8.h utf8cpp)
target_sources(flipsheet PRIVATE apply_scale.cpp importer.cpp load.cpp pack.cpp slice_frames.cpp source_files.cpp
    images/image_files.cpp parse/encoding.cpp parse/names.cpp parse/strings.cpp)
target_compile_definitions(flipsheet PRIVATE FLIPSHEET_HAS_IMPORTERS=$<BOOL:${FLIPSHEET_IMPORT}>
    FLIPSHEET_HAS_WEBP=$<BOOL:${FLIPSHEET_WEBP}>)
if(FLIPSHEET_WEBP)
    target_sources(flipsheet PRIVATE images/webp.cpp)
    flipsheet_link_found(WEBP_DEMUX WEBP)
endif()
if(NOT FLIPSHEET_IMPORT)
    return()
endif()

flipsheet_require(nlohmann-json3-dev nlohmann_json 3.9)
target_link_libraries(flipsheet PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
flipsheet_link(PRIVATE libpugixml-dev pugixml pugixml)
flipsheet_link(PRIVATE zlib1g-dev zlib ZLIB)
flipsheet_link(PRIVATE libgif-dev -lgif GIF 5.2)
target_sources(flipsheet PRIVATE
    aseprite/blend.cpp aseprite/draw.cpp aseprite/metadata.cpp aseprite/read_binary.cpp aseprite/read_json.cpp
    atlases/cocos.cpp atlases/libgdx.cpp atlases/packed.cpp atlases/starling.cpp atlases/texturepacker.cpp
    godot/resource_text.cpp godot/sprite_frames.cpp images/gif.cpp parse/json.cpp parse/tree.cpp parse/xml.cpp
    skeletons/dragonbones.cpp skeletons/dragonbones_animation.cpp skeletons/dragonbones_armature.cpp
    skeletons/skeleton_values.cpp skeletons/spriter.cpp skeletons/spriter_animation.cpp)
if(FLIPSHEET_TEXT)
    add_subdirectory(fonts)
endif()
if(FLIPSHEET_TILEMAPS)
    add_subdirectory(maps)
endif()
add_subdirectory(sheet_file)
