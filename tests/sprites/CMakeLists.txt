flipsheet_test(sprites LIBRARIES flipsheet::flipsheet
    SOURCES hierarchy/hierarchy_test.cpp hierarchy/inherit_test.cpp store/store_test.cpp
        order/order_test.cpp queries/query_test.cpp visibility/pixel_camera_test.cpp)
flipsheet_test_scalar_kernels(sprites)
