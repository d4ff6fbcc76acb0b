target_sources(flipsheet PRIVATE font.cpp grid.cpp sheet.cpp)
