target_sources(flipsheet PRIVATE build_sheet.cpp conditions.cpp follow_art.cpp load_source.cpp read_sheet_file.cpp)
