target_sources(flipsheet PRIVATE pose_layers.cpp posed_parts.cpp poser.cpp sheet_skeleton.cpp skeleton_shape.cpp)
