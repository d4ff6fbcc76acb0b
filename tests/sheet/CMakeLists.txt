flipsheet_test(sheet SOURCES font_test.cpp sheet_test.cpp tile_map_test.cpp LIBRARIES flipsheet::flipsheet)
