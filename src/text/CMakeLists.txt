flipsheet_link_typography()
target_sources(flipsheet PRIVATE clusters.cpp glyph_cache.cpp glyph_run.cpp line_layout.cpp sheet_font.cpp
    styled_text.cpp text_shape.cpp typesetter.cpp)
if(FLIPSHEET_TYPOGRAPHY)
    target_sources(flipsheet PRIVATE unicode.cpp)
else()
    target_sources(flipsheet PRIVATE unicode_basics.cpp)
endif()
