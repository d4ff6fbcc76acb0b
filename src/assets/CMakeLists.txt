target_sources(flipsheet PRIVATE animator.cpp assets.cpp)
