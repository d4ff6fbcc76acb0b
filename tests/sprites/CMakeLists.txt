flipsheet_test(sprites LIBRARIES flipsheet::flipsheet
    SOURCES hierarchy/hierarchy_test.cpp hierarchy/inherit_test.cpp store/store_test.cpp
        view/order_test.cpp view/pixel_camera_test.cpp view/query_test.cpp)
