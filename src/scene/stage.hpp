#pragma once

#include "scene/attachments.hpp"

namespace flipsheet {

/// All that a snapshot holds, and the few operations that must keep its parts in step.
struct Stage {
    Stage(const ContentRegistry& library, const SceneOptions& options)
        : sprites(options.y_axis, options.vectorised), players(library), attachments(library) {}

    Sprites sprites;
    Players players;
    Attachments attachments;
    LazyColumn<std::uint64_t> users;

    /// Call after any change that an attached sprite takes from its owner.
    void propagate(Slot slot) {
        if (const Traits traits = players.traits[slot]; traits.owner || traits.attached) {
            attachments.propagate(sprites, players, slot);
        }
    }

    /// The sprite's player as of now, to be changed and then shown. A still sprite is given one, with no clip yet.
    Player& edit(Slot slot);
    /// Makes the sprite show what its player says. With `rejoin` it counts as having changed sheets.
    void show(Slot slot, bool rejoin = false);
    /// Edits and shows the sprite, if it is animated: needed after a change to its traits or to the step table.
    void reschedule(Slot slot);
    /// For a player whose queue, machine or machine's clip has changed under it: it is to leave its loop only if
    /// something still waits for that. `reschedule` must follow.
    void review_release(const ContentRegistry& library, Slot slot);
    /// Takes away its player, if it has one. It holds its frame.
    void make_still(Slot slot);
    void detach(Slot slot);
    /// With all that follow it.
    void despawn(Slot slot);
};

} // namespace flipsheet
