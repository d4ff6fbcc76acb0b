flipsheet_require_header(libxxhash-dev xxHash FLIPSHEET_XXHASH_DIR xxhash.h)
target_sources(flipsheet PRIVATE misuse_checks.cpp owners.cpp ownership.cpp scene.cpp scene_checked.cpp spawning.cpp
    content/content_editor.cpp content/content_migration.cpp content/content_registry.cpp content/frame_keys.cpp
    content/sheet_machines.cpp content/waiting_sprites.cpp
    playback/animation_system.cpp playback/controls.cpp playback/countdown.cpp playback/machine_controls.cpp
    playback/shared_frames.cpp playback/sprite_time.cpp playback/state_reports.cpp playback/step_table.cpp
    playback/transitions.cpp playback/update_job.cpp playback/updater.cpp
    tweens/motion.cpp tweens/properties.cpp tweens/sprite_tweens.cpp tweens/track.cpp tweens/tween_controls.cpp
    tweens/tween_updater.cpp
    snapshot/container.cpp snapshot/load.cpp snapshot/load_playback.cpp snapshot/load_sprites.cpp snapshot/manifest.cpp
    snapshot/save.cpp snapshot/snapshots.cpp)
if(FLIPSHEET_HIGHWAY)
    target_sources(flipsheet PRIVATE playback/countdown_vector.cpp)
endif()
