#pragma once

#include "scene/playback/animation_system.hpp"

#include <flipsheet/scene/event.hpp>

namespace flipsheet {

/// Finds the boxes of the frames that markers are on. For that it keeps the places of the sprites that the last update
/// has despawned.
class MarkedBoxes {
public:
    void begin_update(std::size_t scene_size) noexcept {
        departed_.clear();
        release_if_oversized(departed_, scene_size);
    }
    /// For sprites that the update is about to despawn, with their descendants.
    void note_departures(Sprites& sprites, std::span<const SpriteId> ids);
    /// See `Scene::box`.
    [[nodiscard]] std::optional<Box> box(const AnimationSystem& animation, const Event& event,
                                         Name name) const noexcept;

private:
    /// All that a sprite has to do with where a box is.
    struct Footing {
        SpriteId sprite;
        Affine placement;
        Vec2 pivot; ///< As in `property::Pivot`.
    };

    static Footing footing_of(const Sprites& sprites, Location at) noexcept;

    std::vector<Footing> departed_; ///< In order of handle.
};

} // namespace flipsheet
