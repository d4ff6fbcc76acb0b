target_sources(flipsheet PRIVATE bmfont.cpp bmfont_binary.cpp bmfont_text.cpp load_font.cpp)
if(FLIPSHEET_TYPOGRAPHY)
    target_sources(flipsheet PRIVATE truetype.cpp truetype_face.cpp)
endif()
