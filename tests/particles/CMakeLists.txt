flipsheet_test(particles SOURCES effects_test.cpp LIBRARIES flipsheet::flipsheet)
