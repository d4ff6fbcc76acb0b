flipsheet_test(anim SOURCES chain_test.cpp model_test.cpp timing_test.cpp LIBRARIES flipsheet::anim)
