flipsheet_test(assets
    SOURCES animator_test.cpp assets_test.cpp viewer_test.cpp ${PROJECT_SOURCE_DIR}/src/tool/view_player.cpp
    LIBRARIES flipsheet::flipsheet flipsheet_host)
