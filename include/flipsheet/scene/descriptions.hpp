#pragma once

#include <flipsheet/anim/playhead.hpp>
#include <flipsheet/core/id.hpp>
#include <flipsheet/sprites/sprite.hpp>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace flipsheet {

/// The host's job system: calls `job(0)` to `job(count - 1)`, in any order on any threads, and waits for them all.
using ParallelFor = std::function<void(std::size_t count, const std::function<void(std::size_t)>& job)>;

/// Apart from `y_axis`, none of these changes any result.
struct SceneOptions {
    YAxis y_axis = YAxis::down;
    ParallelFor parallel_for{}; ///< Shares out large updates.
    bool vectorised = true;     ///< False runs the scalar reference instead of the vector kernels.
};

/// How a clip starts.
struct Play {
    Speed speed{};    ///< Negative starts from the end. See also `Scene::speed_for_length`.
    AnyTime offset{}; ///< Clip time that has already passed. See also `Scene::random_phase`.
    bool paused = false;
    /// Fire and forget: the sprite despawns once this clip and any queued behind it have finished.
    /// An endless clip is released, so it plays once.
    bool despawn_at_end = false;
};

/// Give a `clip` to play, a `machine` to run, or a `sheet` and a `frame` for a still sprite.
struct SpriteDesc {
    ClipId clip{};
    MachineId machine{}; ///< Of `play`, it takes `offset` and `paused`.
    SheetId sheet{};
    int frame = 0;
    Vec2 position{};
    Vec2 scale{1, 1};
    float rotation = 0; ///< As in `Transform`.
    bool flip_x = false;
    bool flip_y = false;
    Color tint = white; ///< Multiplies the art. Its alpha is the opacity.
    Effects effects{};
    bool visible = true;
    int layer = 0;
    float depth = 0;           ///< See `Order`.
    int group = 0;             ///< The time group, from 0 to 255.
    std::uint64_t user = 0;    ///< The caller's own id, handed back in events.
    bool report_loops = false; ///< Whether it gives `looped` events. Markers and ends are always reported.
    Play play{};
};

/// What a sprite shows once it has lost its clip.
enum class Stop : std::uint8_t {
    hold,    ///< The frame that it had reached.
    restore, ///< The sheet and frame that it had while it was last still; if it never was, its first.
};

/// How a sprite follows its owner, whose position, scale, rotation, flips and layer it takes.
struct Attachment {
    std::string socket{}; ///< Of the owner's frames; empty for the pivot. Where a frame lacks it, the sprite is hidden.
    Vec2 offset{};        ///< From there, in the owner's pixels.
    /// Above the owner if positive, below if negative; from -100 to 100. Across sheets it needs an ordered layer.
    int order = 1;
    /// Makes it a layer of one character, with no clock of its own. It shows its own sheet's clip named
    /// `clip_prefix` + the name of the owner's, at the same place in its frames; failing that, the owner's frame
    /// number.
    bool share_clock = false;
    std::string clip_prefix{};
};

/// Every occurrence of one thing, for one sprite and clip, within the last update.
/// Times count from the start of that update, whatever the sprite's speed or group.
struct Event {
    SpriteId sprite{}; ///< Already stale if it despawned at its end.
    std::uint64_t user = 0;
    ClipId clip{}; ///< As it was played: for a set of directions, the set.
    EventKind kind{};
    std::string_view marker{}; ///< Its name. Valid until the next update.
    std::int64_t count = 0;
    Time first{};
    Time last{};

    friend bool operator==(const Event&, const Event&) = default;
};

/// What `Scene::debug_lines` shows.
struct Overlay {
    bool bounds = true;
    bool pivots = true;
    bool boxes = true;
    bool sockets = true;
};

/// What could not be matched by name, when art was replaced or a save was restored with other art.
struct Unmatched {
    std::vector<std::string> sheets{};   ///< Their sprites are gone.
    std::vector<std::string> clips{};    ///< Their sprites are still.
    std::vector<std::string> machines{}; ///< Their sprites play on without them.

    [[nodiscard]] bool empty() const noexcept { return sheets.empty() && clips.empty() && machines.empty(); }
};

} // namespace flipsheet
