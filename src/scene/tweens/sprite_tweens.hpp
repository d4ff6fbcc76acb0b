#pragma once

#include "scene/scene_state.hpp"
#include "scene/tweens/properties.hpp"

namespace flipsheet {

/// Changes the tweens of one sprite. Making one brings the sprite's list up to date, and `done` must follow.
/// Nothing here moves a row.
class SpriteTweens {
public:
    SpriteTweens(SceneState& state, Location at);

    [[nodiscard]] TweenList& list() const noexcept { return list_; }

    /// Lets time pass, and calls `finished(track, time)` with the `Property::none` of each tween that ends.
    template <class Finished> void pass(std::int64_t ticks, Finished finished) {
        std::int64_t done = 0;
        for (Next next = find_next(true); next.wait <= ticks - done && next.wait < never; next = find_next(true)) {
            elapse(next.wait);
            done += next.wait;
            if (const Track track = list_.tracks[next.track]; track.property == Property::none) {
                cancel(track.tween);
                finished(track, Time{done});
            } else {
                begin_or_end(next.track, true);
            }
        }
        elapse(ticks - done);
        write_values();
    }
    /// Begins and ends the tracks that are due at once, and leaves the ends of tweens to an update.
    void settle();
    void cancel(std::uint32_t tween);
    void finish(std::uint32_t tween);
    /// Takes a track from its tween, which is cancelled if it has no other and is not to despawn.
    void take_away(std::size_t track);
    /// Sets the columns from the list.
    void done();

private:
    struct Next {
        std::size_t track = 0;
        std::int64_t wait = never;
    };

    [[nodiscard]] Next find_next(bool with_tween_ends) const noexcept;
    void elapse(std::int64_t ticks) const noexcept;
    void begin_or_end(std::size_t track, bool in_update);
    void write_value(const Track& track) const;
    void write_values() const;

    SceneState& state_;
    Location at_;
    TweenList& list_;
};

} // namespace flipsheet
