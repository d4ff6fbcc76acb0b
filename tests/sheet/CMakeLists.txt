flipsheet_test(sheet SOURCES sheet_test.cpp LIBRARIES flipsheet::flipsheet)
