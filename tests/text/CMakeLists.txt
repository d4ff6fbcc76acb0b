flipsheet_test(text SOURCES text_test.cpp LIBRARIES flipsheet::flipsheet)
