flipsheet_require_header(libxxhash-dev xxHash FLIPSHEET_XXHASH_DIR xxhash.h)
target_sources(flipsheet PRIVATE misuse_checks.cpp owners.cpp ownership.cpp scene.cpp spawning.cpp
    content/content_editor.cpp content/content_migration.cpp content/content_registry.cpp content/frame_keys.cpp
    content/waiting_sprites.cpp
    playback/animation_system.cpp playback/controls.cpp playback/countdown.cpp playback/machine_controls.cpp
    playback/shared_frames.cpp playback/step_table.cpp playback/transitions.cpp playback/update_job.cpp
    playback/updater.cpp
    snapshot/container.cpp snapshot/load.cpp snapshot/load_playback.cpp snapshot/load_sprites.cpp snapshot/manifest.cpp
    snapshot/save.cpp snapshot/snapshots.cpp)
if(FLIPSHEET_HIGHWAY)
    target_sources(flipsheet PRIVATE playback/countdown_vector.cpp)
endif()
