#pragma once

#include "scene/snapshot/snapshots.hpp"
#include "scene/updater.hpp"

#include <flipsheet/scene/scene.hpp>

namespace flipsheet {

/// The parts behind a `Scene`. They point to one another, so it never moves.
struct Scene::Impl {
    explicit Impl(const SceneOptions& options) : stage(library, options), updater(options.parallel_for) {}

    ContentRegistry library;
    Stage stage;
    Updater updater;
    Snapshots snapshots;

    [[nodiscard]] bool contains(SpriteId id) const noexcept { return stage.sprites.contains(id); }
    [[nodiscard]] bool animated(SpriteId id) const noexcept { return contains(id) && stage.players.has(id.index); }
    [[nodiscard]] const Sheet& sheet_of(Slot slot) const noexcept {
        return library.sheets()[stage.sprites.table().tags[slot].sheet].sheet;
    }
};

/// The playhead with which a clip begins.
Playhead begin_playing(const Clip& clip, const Play& how) noexcept;

constexpr bool is_time_group(int group) noexcept { return group >= 0 && group < time_group_count; }

} // namespace flipsheet
