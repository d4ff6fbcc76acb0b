target_sources(flipsheet PRIVATE atlas.cpp transform.cpp)
