target_sources(flipsheet PRIVATE affine.cpp box.cpp camera.cpp frustum.cpp pixel_camera.cpp)
