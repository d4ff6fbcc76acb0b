target_sources(flipsheet PRIVATE box.cpp camera.cpp frustum.cpp pixel_camera.cpp)
