#pragma once

#include "scene/scene_state.hpp"
#include "scene/tweens/motion.hpp"

namespace flipsheet {

/// Changes the tweens of one sprite. Making one brings the sprite's list up to date, with its clock and with what the
/// game has set, and `done` must follow. Nothing here moves a row.
class SpriteTweens {
public:
    SpriteTweens(SceneState& state, Location at);

    [[nodiscard]] TweenList& list() const noexcept { return list_; }

    /// Lets time pass, and calls `finished(track, time)` with the last track of each tween that ends.
    template <class Finished> void pass(std::int64_t ticks, Finished finished) {
        std::int64_t done = 0;
        for (Next next = find_next(true); next.wait <= ticks - done && next.wait < never; next = find_next(true)) {
            elapse(next.wait);
            done += next.wait;
            if (const Track track = list_.tracks[next.track]; track.property == end_tag) {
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
    void cancel_all();
    void finish(std::uint32_t tween);
    /// Takes from its tweens each property for whose row `is_taken(row)` holds.
    void take_away_if(auto is_taken) {
        for (std::size_t track = 0; track < list_.tracks.size();) {
            bool taken = false;
            with_property(list_.tracks[track].property, [&](auto row) { taken = is_taken(row); });
            if (taken) {
                put_back(list_.tracks[track]);
                take_away(std::exchange(track, 0));
            } else {
                ++track;
            }
        }
    }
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
    /// Takes a track from its tween, which is cancelled if it has no other and is not to despawn.
    void take_away(std::size_t track);
    void put_back(const Track& track) const;
    [[nodiscard]] Lanes value_of(const Track& track) const noexcept;
    [[nodiscard]] Lanes change_by_game(const Track& track) const noexcept;
    void write_value(const Track& track) const;
    void write_values() const;

    SceneState& state_;
    Location at_;
    TweenList& list_;
};

/// Calls `change(tweens)`, if the sprite has any.
void change_tweens(SceneState& state, Location at, auto change) {
    if (state.sprites.store().has(at, flag::tweened)) {
        SpriteTweens tweens(state, at);
        change(tweens);
        tweens.done();
    }
}

/// A sprite's own value, as it would be once a tween of that property had written those lanes.
template <class P> typename P::Value with_lanes(const SpriteStore& store, Location at, const Lanes& lanes) noexcept {
    auto value = store.get(own_column<P>, at);
    assign_lanes<P>(value, lanes);
    return P::stored(value);
}

/// Sets those lanes of a sprite's own value that a tween of that property changes.
template <class P> void set_lanes(Sprites& sprites, Location at, const Lanes& lanes) {
    sprites.set<P>(at, with_lanes<P>(sprites.store(), at, lanes));
}

} // namespace flipsheet
