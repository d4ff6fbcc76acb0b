target_sources(flipsheet PRIVATE panel.cpp panel_shape.cpp repeat_shape.cpp)
