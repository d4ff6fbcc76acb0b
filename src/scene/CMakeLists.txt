flipsheet_require_header(libxxhash-dev xxHash FLIPSHEET_XXHASH_DIR xxhash.h)
target_sources(flipsheet PRIVATE
    attachments.cpp due.cpp content/content_registry.cpp players.cpp stage.cpp step_table.cpp sweep.cpp updater.cpp
    scene_content.cpp scene_geometry.cpp scene_playing.cpp scene_sprites.cpp
    snapshot/container.cpp snapshot/manifest.cpp snapshot/load.cpp snapshot/save.cpp
    snapshot/snapshots.cpp)
if(FLIPSHEET_HIGHWAY)
    target_sources(flipsheet PRIVATE due_vector.cpp)
endif()
