#pragma once

#include "scene/content/content_editor.hpp"
#include "scene/playback/machine_controls.hpp"
#include "scene/playback/shared_frames.hpp"
#include "scene/playback/updater.hpp"
#include "scene/snapshot/snapshots.hpp"
#include "sprites/view/picker.hpp"

#include <flipsheet/scene/scene.hpp>

namespace flipsheet {

/// The parts behind a `Scene`. They point to one another, so it never moves.
struct Scene::Impl {
    explicit Impl(const SceneOptions& options)
        : state{Sprites(sheet_table, shared_frames, options.y_axis, options.vectorised)}, updater(options),
          snapshots(SceneState{Sprites(sheet_table, shared_frames, options.y_axis, options.vectorised)}) {}

    ContentRegistry content;
    SheetTable sheet_table{content.names()};
    SharedFrames shared_frames{animation};
    SceneState state;
    AnimationSystem animation{content, state};
    Updater updater;
    Snapshots snapshots;
    Picker picker;

    Sprites& sprites() noexcept { return state.sprites; }
    SpriteStore& store() noexcept { return state.sprites.store(); }
    [[nodiscard]] ContentEditor editor() noexcept { return {content, animation}; }
    [[nodiscard]] PlaybackControls playback() noexcept { return PlaybackControls(animation, store()); }
    [[nodiscard]] MachineControls machines() noexcept { return MachineControls(animation, store()); }
};

} // namespace flipsheet
