#pragma once

#include "scene/playback/animation_system.hpp"
#include "scene/playback/path.hpp"
#include "scene/playback/sprite_time.hpp"

namespace flipsheet {

/// Brings the paths of sprites up to date.
///
/// Placements are noted at *beats*, which are `Path::interval` apart in the scene's time. Where that matters, an update
/// is made of several *stages* that end at beats. So a tween or a socket has taken its sprite to the very same places,
/// however the game divides time into updates.
class PathKeeper {
public:
    /// Notes what is due, and returns how much of an update's remaining time its next stage is to take.
    Time begin_stage(const AnimationSystem& animation, Time left);
    /// Comes before anything else moves on in a stage of that length.
    static void pass_time(const AnimationSystem& animation, std::span<const GroupTime> groups, Time length);

private:
    bool visit_chunk(const AnimationSystem& animation, ChunkIndex index, bool is_beat) const;

    Version seen_ = 0; ///< Roots that had not moved by then are where their paths end.
};

/// For a sprite that is `flag::keeps_path`.
inline PathShape& path_shape_of(const SpriteStore& store, Location at) noexcept {
    return static_cast<PathShape&>(*store.shapes()[store.cell(column::shape, at)].shape);
}

/// Has the paths of a sprite and its descendants leave out the way to where they now are.
void break_paths(Sprites& sprites, Location head);

} // namespace flipsheet
