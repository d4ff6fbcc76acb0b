target_sources(flipsheet PRIVATE
    bone_timeline.cpp bones.cpp check_skeleton.cpp local_pose.cpp measure_rig.cpp mesh_layout.cpp pose.cpp ribbon.cpp
    rig.cpp)
