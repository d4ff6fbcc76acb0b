#pragma once

#include "scene/content/user_index.hpp"
#include "scene/playback/playback_columns.hpp"
#include "scene/playback/queue_pool.hpp"
#include "sprites/sprites.hpp"

namespace flipsheet {

/// All that a snapshot holds. What each sprite has to do with time is in further columns of the sprites' own store.
struct SceneState {
    Sprites sprites;
    std::vector<Clock> clocks = std::vector<Clock>(1); ///< Of the time groups, up to the last that has been used.
    QueuePool queues{};
    UserIndex users{};

    Clock& clock(int group) {
        clocks.resize(std::max(clocks.size(), static_cast<std::size_t>(group) + 1));
        return clocks[static_cast<std::size_t>(group)];
    }
};

} // namespace flipsheet
