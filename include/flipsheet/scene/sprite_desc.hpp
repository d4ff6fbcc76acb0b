#pragma once

#include <flipsheet/anim/time.hpp>
#include <flipsheet/core/id.hpp>
#include <flipsheet/sprites/sprite.hpp>

#include <cstdint>

namespace flipsheet {

/// How a clip starts.
struct Play {
    Speed speed{};    ///< Negative starts from the end. See also `Scene::speed_for_length`.
    AnyTime offset{}; ///< Clip time that has already passed. See also `Scene::random_phase`.
    bool paused = false;
    /// Fire and forget: the sprite despawns once this clip and any queued behind it have finished.
    /// An endless clip is released, so it plays once.
    bool despawn_at_end = false;
    /// For `Scene::play`: the clip goes on from as far through as the old one was, in place of `offset`, and a marker
    /// that was just reported is not reported again. It has no effect on a sprite that is still or finished.
    bool keep_phase = false;
    /// An endless clip shares one clock with all others that are started like this in the sprite's time group, so that
    /// water which is spawned later is in step with the rest. `offset` is then its lead over that clock.
    bool in_step = false;
    /// For `Scene::play`: how long a skeleton takes to blend from its old clip, which plays on meanwhile, into this
    /// one.
    AnyTime fade{};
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
    float height = 0;           ///< See `Scene::set_height`.
    bool report_states = false; ///< See `Scene::set_report_states`.
};

/// What a sprite shows once it has lost its clip.
enum class Stop : std::uint8_t {
    hold,    ///< The frame that it had reached.
    restore, ///< The sheet and frame that it had while it was last still; if it never was, its first.
};

} // namespace flipsheet
