target_sources(flipsheet_anim PRIVATE
    advance.cpp batch.cpp clip.cpp directions.cpp easing.cpp fade.cpp machine_rules.cpp playhead.cpp
    sequence.cpp state_machine.cpp time.cpp)
