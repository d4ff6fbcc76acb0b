flipsheet_require_header(libxxhash-dev xxHash FLIPSHEET_XXHASH_DIR xxhash.h)
target_sources(flipsheet PRIVATE attachments.cpp name_checks.cpp owners.cpp scene.cpp spawning.cpp values.cpp
    content/content_editor.cpp content/content_registry.cpp content/content_slots.cpp content/frame_keys.cpp
    content/plan.cpp content/waiting_sprites.cpp
    crowds/crowd.cpp crowds/decorator.cpp
    playback/animation_system.cpp playback/clip_controls.cpp playback/countdown.cpp playback/facing.cpp
    playback/machine_controls.cpp playback/marked_boxes.cpp playback/path.cpp playback/path_keeper.cpp
    playback/shared_frames.cpp playback/sprite_time.cpp playback/starting.cpp
    playback/state_reports.cpp playback/step_table.cpp playback/time_controls.cpp playback/transitions.cpp
    playback/update_job.cpp playback/updater.cpp
    tweens/motion.cpp tweens/sprite_tweens.cpp tweens/track.cpp tweens/tween_controls.cpp tweens/tween_loops.cpp
    tweens/tween_updater.cpp tweens/tweened_rows.cpp
    snapshot/container.cpp snapshot/crowd_sections.cpp
    snapshot/load.cpp snapshot/load_playback.cpp snapshot/load_sprites.cpp
    snapshot/load_version1.cpp snapshot/manifest.cpp snapshot/save.cpp snapshot/snapshots.cpp)
if(FLIPSHEET_HIGHWAY)
    target_sources(flipsheet PRIVATE playback/countdown_vector.cpp)
    flipsheet_add_plain_loops(tweens/tween_loops_vector.cpp)
endif()
