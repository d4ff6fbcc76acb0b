flipsheet_test(assets SOURCES animator_test.cpp assets_test.cpp together_test.cpp
    LIBRARIES flipsheet::flipsheet flipsheet_host)
