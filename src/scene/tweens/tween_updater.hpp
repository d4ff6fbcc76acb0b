#pragma once

#include "scene/playback/animation_system.hpp"
#include "scene/playback/sprite_time.hpp"
#include "scene/tweens/tweened_rows.hpp"

#include <flipsheet/scene/event.hpp>

namespace flipsheet {

/// The tweens' part of an update. For most sprites it is one loop for each property over that property's `Motion`s.
/// Only a sprite in which a segment starts or ends goes to its `TweenList`. It keeps only working memory.
class TweenUpdater {
public:
    /// It comes before the clips' part, moves no row, and adds the sprites that tweens despawn to `endings`.
    void update(const AnimationSystem& animation, std::span<const GroupTime> groups, Endings& endings);
    /// A game may give each tween a name of its own, so those of tweens that have ended are dropped now and then.
    /// No event may be left that has one.
    void forget_unused_names(const AnimationSystem& animation);
    /// The tweens that ended in the last update, even after their sprites had despawned.
    [[nodiscard]] std::span<const Event> events() const noexcept { return events_; }

private:
    RowMask run_clocks(const SpriteStore& store, ChunkIndex index, std::span<const GroupTime> groups);
    void wake(const AnimationSystem& animation, Location at, const SpriteTime& time, Endings& endings);

    std::vector<TweenedRows> tweened_; ///< By chunk.
    std::vector<Location> waking_;
    WorkArray<float> piles_; ///< In which the shares of mixed easings are sorted.
    std::vector<Event> events_;
    std::size_t used_names_ = 0; ///< When the others were last dropped.
};

} // namespace flipsheet
