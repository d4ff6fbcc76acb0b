#pragma once

#include "scene/playback/update_job.hpp"

namespace flipsheet {

/// The second of an update's two paths: it plays, with `anim::advance`, the sprites that links could not take. Those
/// are the ones that start, end, change clip or are in a hit-stop. It keeps only working memory.
class Transitions {
public:
    /// Appends to `events`. It reorders `rows`, and may move or despawn any sprite.
    void play_all(const AnimationSystem& animation, std::span<const GroupTime> groups, std::span<Location> rows,
                  std::vector<Event>& events);

private:
    /// A sprite that goes on top of a bucket. Such moves wait, to be made in order of time.
    struct Rejoin {
        Time time;
        Slot slot;
        Playback playback;
    };

    void play_attached(const AnimationSystem& animation, std::span<const GroupTime> groups, std::span<Location> rows,
                       std::vector<Event>& events);
    void play(const AnimationSystem& animation, Location at, const GroupTime& group, Time until,
              std::vector<Event>& events);
    void advance_playback(const AnimationSystem& animation, Location at, Playback& playback, Time time);
    void report(const AnimationSystem& animation, Location at, const GroupTime& group, Time offset,
                std::vector<Event>& events);
    void conclude(const AnimationSystem& animation, Location at, const Playback& playback);

    std::vector<ClipEvent> clip_events_; ///< Of the sprite at hand.
    std::vector<Rejoin> rejoins_;
    std::vector<SpriteId> ended_;
    bool any_parent_ended_ = false;
    std::vector<std::pair<std::uint32_t, std::uint32_t>> by_depth_; ///< Of attached rows: the depth, and the location.
};

/// Despawns a sprite with all its descendants.
void despawn(const AnimationSystem& animation, SpriteId id);

} // namespace flipsheet
