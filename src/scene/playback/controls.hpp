#pragma once

#include "scene/playback/animation_system.hpp"

#include <flipsheet/scene/sprite_desc.hpp>

namespace flipsheet {

/// The calls that play, stop, seek and turn one sprite. See the functions of `Scene` with these names.
class PlaybackControls {
public:
    /// `store` is that of `animation`. Naming it spares each call a load.
    PlaybackControls(const AnimationSystem& animation, SpriteStore& store) noexcept
        : animation_(animation), store_(store) {}

    bool play(SpriteId id, ClipId clip, const Play& how) const;
    bool play(SpriteId id, std::string_view clip, const Play& how) const;
    bool queue(SpriteId id, ClipId clip, Speed speed) const;
    void restart(SpriteId id) const;
    void stop(SpriteId id, Stop show) const;
    void set_frame(SpriteId id, int frame) const;
    void set_speed(SpriteId id, Speed speed) const;
    void set_group(SpriteId id, int group) const;
    void set_group_paused(int group, bool paused) const;
    void set_group_scale(int group, Speed scale) const;
    [[nodiscard]] Clock group_clock(int group) const noexcept;
    void hit_stop(SpriteId id, Time time) const;
    /// The scale is valid, and not negative.
    void set_time_scale(Location at, Speed scale) const;

    /// Calls `change(clip, playhead, arguments...)` for an animated sprite, and shows the result.
    template <class Change, class... Arguments>
    void change_playhead(SpriteId id, Change change, Arguments... arguments) const {
        if (const Location at = animation_.find_animated(id)) {
            Playback playback = animation_.read(at);
            change(animation_.resolve(at, playback.clip).clip(), playback.playhead, arguments...);
            animation_.show(at, playback);
        }
    }

    void face(SpriteId id, Vec2 heading) const {
        if (const Location at = store_.find(id)) {
            heading = with_y_down(heading, store_.y_axis());
            if (!faces(store_.chunk(at.chunk()), at.row(), heading)) {
                turn(animation_, at, heading);
            }
        }
    }

    void face_many(std::span<const SpriteId> ids, const Strided<const Vec2>& headings) const;

    [[nodiscard]] ClipId clip_of(SpriteId id) const noexcept;
    [[nodiscard]] std::optional<Playhead> playhead(SpriteId id) const noexcept;
    [[nodiscard]] double progress(SpriteId id) const noexcept;
    [[nodiscard]] bool in_window(SpriteId id, std::string_view window) const noexcept;
    [[nodiscard]] bool in_window(SpriteId id, NameId window) const noexcept;
    [[nodiscard]] Vec2 heading(SpriteId id) const noexcept;
    [[nodiscard]] int facing(SpriteId id) const noexcept;

private:
    static Vec2 with_y_down(Vec2 heading, YAxis y_axis) noexcept {
        return {heading.x, y_axis == YAxis::up ? -heading.y : heading.y};
    }
    static bool faces(const Chunk& chunk, std::size_t row, Vec2 towards) noexcept {
        const HeadingState* all = chunk.values(column::heading);
        return all != nullptr && all[row].is_current && same_bits(all[row].towards, towards);
    }
    void switch_clip(Location at, ClipId clip, const Play& how) const;
    FLIPSHEET_NOINLINE static void turn(const AnimationSystem& animation, Location at, Vec2 towards);

    const AnimationSystem& animation_;
    SpriteStore& store_;
};

/// The playhead with which a clip begins.
Playhead begin_playing(const Clip& clip, const Play& how) noexcept;
/// The same for a sprite of that time group, which may ask to be in step.
Playhead begin_playing(SceneState& state, int group, const Clip& clip, const Play& how);
/// None for a stale handle, and for a sprite that shares a clock.
Location find_playable(const SpriteStore& store, SpriteId id) noexcept;

} // namespace flipsheet
