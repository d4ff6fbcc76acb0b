flipsheet_test(assets SOURCES animator_test.cpp assets_test.cpp LIBRARIES flipsheet::flipsheet flipsheet_host)
