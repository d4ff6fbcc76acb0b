target_sources(flipsheet_anim PRIVATE clip.cpp time.cpp)
