flipsheet_test(pose SOURCES pose_test.cpp LIBRARIES flipsheet::flipsheet)
