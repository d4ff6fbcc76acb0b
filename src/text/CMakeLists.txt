target_sources(flipsheet PRIVATE line_layout.cpp typesetter.cpp)
