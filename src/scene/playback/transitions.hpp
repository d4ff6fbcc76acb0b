#pragma once

#include "scene/playback/update_job.hpp"

namespace flipsheet {

/// The second of an update's two paths: it plays, with `anim::advance`, the sprites that links could not take. Those
/// are the ones that start, end, change clip, are in a hit-stop or a fade, or have triggers or windows to watch. It
/// keeps only working memory.
class Transitions {
public:
    /// What one update gives it. It appends to `events` and `endings`.
    struct Update {
        const AnimationSystem& animation;
        std::span<const GroupTime> groups;
        std::vector<Event>& events;
        Endings& endings;
    };

    /// It reorders `rows`, and may move any sprite.
    void play_all(const Update& update, std::span<Location> rows);

private:
    /// A sprite that goes on top of a bucket. Such moves wait, to be made in order of time.
    struct Rejoin {
        Time time;
        Slot slot;
        Playback playback;
    };

    void play_attached(const Update& update, std::span<Location> rows);
    void play(const Update& update, Location at);
    void advance_playback(const AnimationSystem& animation, Location at, Playback& playback, Time time);
    void advance_machine(const AnimationSystem& animation, Location at, Playback& playback, Time time, Report wanted,
                         Fades* fades);
    void report(const Update& update, Location at, const SpriteTime& time);
    void conclude(const Update& update, Location at, const Playback& playback);

    std::vector<ClipEvent> clip_events_; ///< Of the sprite at hand.
    std::vector<Rejoin> rejoins_;
    std::vector<std::pair<std::uint32_t, std::uint32_t>> by_depth_; ///< Of attached rows: the depth, and the location.
};

/// For a sprite that is about to go. A gap keeps its values, so this clears those that would run on, or are kept
/// elsewhere.
void prepare_removal(const AnimationSystem& animation, Location at);
/// Despawns a sprite with all its descendants.
void despawn(const AnimationSystem& animation, SpriteId id);
/// The same for a sprite that is known to be in that row.
void despawn(const AnimationSystem& animation, Location at, SpriteId id);

} // namespace flipsheet
