#pragma once

#include <flipsheet/anim/time.hpp>
#include <flipsheet/core/id.hpp>

#include <algorithm>
#include <vector>

namespace flipsheet {

/// A trigger that will be forgotten.
struct TriggerTimer {
    std::uint32_t trigger = 0; ///< Its place in the machine's triggers.
    Time left{};               ///< Above zero between updates.
};

/// What few sprites need: the lifetimes of their triggers, and what the game has been told of their states and windows.
struct Signals {
    std::vector<TriggerTimer> timers{}; ///< In order of trigger.
    bool reports = false;               ///< See `Scene::set_report_states`. The rest are for that alone.
    bool entered = false;               ///< A state has been entered since the last update.
    bool listed = false;                ///< It is in `SceneState::to_report`.
    ClipId clip{};                      ///< What the sprite played at the end of the last update.
    std::vector<NameId> open{};         ///< The windows that it was then in.

    /// Drops the timers of all triggers but those whose bits are given.
    void keep_timers(std::uint32_t triggers) noexcept {
        std::erase_if(timers, [triggers](TriggerTimer timer) { return (triggers >> timer.trigger & 1U) == 0; });
    }
    void set_timer(std::uint32_t trigger, Time left) {
        keep_timers(~(1U << trigger));
        timers.insert(std::ranges::lower_bound(timers, trigger, {}, &TriggerTimer::trigger), {trigger, left});
    }
    void stop_reporting() noexcept {
        reports = entered = listed = false;
        clip = {};
        open.clear();
    }
    void clear() noexcept {
        timers.clear();
        stop_reporting();
    }
};

} // namespace flipsheet
