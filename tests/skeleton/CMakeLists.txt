flipsheet_test(skeleton SOURCES blending_test.cpp playing_test.cpp poser_test.cpp LIBRARIES flipsheet::flipsheet)
