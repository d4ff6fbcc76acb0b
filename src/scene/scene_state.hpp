#pragma once

#include "core/reuse_pool.hpp"
#include "scene/content/user_index.hpp"
#include "scene/playback/playback_columns.hpp"
#include "scene/playback/signals.hpp"
#include "scene/tweens/track.hpp"
#include "sprites/sprites.hpp"

namespace flipsheet {

/// All that a snapshot holds. What each sprite has to do with time is in further columns of the sprites' own store.
struct SceneState {
    Sprites sprites;
    std::vector<Clock> clocks = std::vector<Clock>(1); ///< Of the time groups, up to the last that has been used.
    /// For each time group, how long its shared clock has run. That starts when it is first used: see `Play::in_step`.
    std::vector<std::optional<Time>> shared_times{};
    ReusePool<std::vector<Cue>> queues{};
    ReusePool<Signals> signals{};
    ReusePool<Fades> fades{};
    std::vector<SpriteId> to_report{}; ///< Those whose state or windows may not be as the game was last told.
    /// For each time group, a count of the updates in which it was not paused. See `AnimationState::fresh_at`.
    std::array<std::uint32_t, time_group_count> updates{};
    ReusePool<TweenList> tweens{};
    std::uint32_t last_tween = 0;  ///< The number of the newest.
    std::uint32_t tween_floor = 0; ///< Every new one's is greater.
    UserIndex users{};
    Time since_beat{}; ///< See `PathKeeper`.

    FLIPSHEET_INLINE Clock& clock(int group) {
        if (group >= std::ssize(clocks)) [[unlikely]] {
            clocks.resize(static_cast<std::size_t>(group) + 1);
        }
        return clocks[static_cast<std::size_t>(group)];
    }
    /// Starts the group's shared clock, unless it runs already, and returns its time.
    Time use_shared_clock(int group) {
        const auto number = static_cast<std::size_t>(group);
        clock(group);
        shared_times.resize(std::max(shared_times.size(), number + 1));
        return shared_times[number].emplace(shared_time(group));
    }
    [[nodiscard]] Time shared_time(int group) const noexcept {
        return group < std::ssize(shared_times) ? shared_times[static_cast<std::size_t>(group)].value_or(Time{})
                                                : Time{};
    }
};

} // namespace flipsheet
