#pragma once

#include <flipsheet/anim/playhead.hpp>
#include <flipsheet/core/id.hpp>
#include <flipsheet/scene/tween.hpp>

#include <cstdint>
#include <string_view>

namespace flipsheet {

/// Every occurrence of one thing, for one sprite and clip, within the last update.
/// Times count from the start of that update, whatever the sprite's speed or group.
struct Event {
    SpriteId sprite{}; ///< Already stale if it despawned at its end.
    std::uint64_t user = 0;
    ClipId clip{}; ///< As it was played: for a set of facings, the set.
    EventKind kind{};
    std::string_view marker{}; ///< The name of the marker, window, state or tween. Valid until the next update.
    std::int64_t count = 0;
    Time first{};
    Time last{};
    TweenId tween{}; ///< For `EventKind::tween_finished`, which has no `clip`.

    friend bool operator==(const Event&, const Event&) = default;
};

} // namespace flipsheet
