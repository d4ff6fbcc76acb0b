target_sources(flipsheet PRIVATE bmfont.cpp bmfont_binary.cpp bmfont_text.cpp load_font.cpp truetype.cpp
    truetype_checks.cpp)
