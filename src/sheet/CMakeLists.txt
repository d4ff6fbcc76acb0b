target_sources(flipsheet PRIVATE grid.cpp sheet.cpp)
