flipsheet_test(anim SOURCES batch_test.cpp chain_test.cpp easing_test.cpp model_test.cpp timing_test.cpp window_test.cpp
    LIBRARIES flipsheet::anim)
