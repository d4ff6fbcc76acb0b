target_sources(flipsheet PRIVATE files.cpp importer.cpp load.cpp loose.cpp pack.cpp rescale.cpp text.cpp)
target_compile_definitions(flipsheet PRIVATE FLIPSHEET_HAS_IMPORTERS=$<BOOL:${FLIPSHEET_IMPORT}>)
if(NOT FLIPSHEET_IMPORT)
    return()
endif()

flipsheet_require(nlohmann-json3-dev nlohmann_json 3.9)
flipsheet_require(libpugixml-dev pugixml)
flipsheet_require(zlib1g-dev ZLIB)
flipsheet_require(libgif-dev GIF 5.2)
target_link_libraries(flipsheet PRIVATE
    $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> pugixml::pugixml ZLIB::ZLIB GIF::GIF)
target_sources(flipsheet PRIVATE
    aseprite.cpp aseprite_draw.cpp aseprite_json.cpp aseprite_notes.cpp blend.cpp cocos.cpp gif.cpp godot.cpp
    godot_text.cpp json.cpp libgdx.cpp packed.cpp starling.cpp texturepacker.cpp tree.cpp xml.cpp)
