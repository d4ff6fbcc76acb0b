flipsheet_test(editor SOURCES preview_test.cpp ${PROJECT_SOURCE_DIR}/src/apps/editor/preview.cpp
    LIBRARIES flipsheet::flipsheet flipsheet_host)
