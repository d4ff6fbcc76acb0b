#pragma once

#include "anim/fixed.hpp"
#include "scene/scene_state.hpp"

namespace flipsheet {

/// What one update means to one time group.
struct GroupTime {
    Clock clock{}; ///< As it was before.
    Time passed{};

    /// The moment in the update at which this much of the group's time had passed.
    [[nodiscard]] Time outer(Time inner) const noexcept {
        return clock.scale == Speed{} ? inner : clock.time_for(inner);
    }
};

/// What one update means to one sprite. Its hit-stop swallows some of its group's time, and the rest is scaled into its
/// *own time*. The columns that this reads stay as they were until `pass_sprite_times`.
struct SpriteTime {
    const GroupTime& group;
    Time hold;
    std::uint64_t rate;
    std::uint32_t fraction;

    SpriteTime(std::span<const GroupTime> groups, const Chunk& chunk, std::size_t row) noexcept
        : group(groups[chunk.get(column::time_group, row)]), hold(chunk.get(column::hold, row)),
          rate(chunk.get(column::time_rate, row)), fraction(chunk.get(column::time_fraction, row)) {}

    /// Whether the sprite runs at all, if only for no time, before that much of its group's time has passed.
    [[nodiscard]] bool runs(Time until) const noexcept { return !group.clock.paused && hold <= until; }
    /// Its own time by then.
    [[nodiscard]] Time own(Time until) const noexcept {
        std::uint32_t rest = fraction;
        return rate == Speed::one ? until - hold : Time{fixed::scale((until - hold).count(), rate, rest)};
    }
    /// The moment in the update at which this much of its own time had passed.
    [[nodiscard]] Time outer(Time own_time) const noexcept {
        return group.outer(hold + Time{fixed::time_for(own_time.count(), rate, fraction)});
    }
};

/// Ends an update: it runs down each hit-stop, and keeps what each time scale has left over.
void pass_sprite_times(const SpriteStore& store, std::span<const GroupTime> groups);
void set_hold(SpriteStore& store, Location at, Time hold);
/// For a sprite that has lost its clip or its last tween. If it now has neither, it has no time of its own.
void forget_time_if_idle(SpriteStore& store, Location at);

OwnTime own_time_of(const SpriteStore& store, Location at) noexcept;
/// Gives a sprite a valid time scale and group. Its heirs follow.
void set_own_time(SceneState& state, Location at, OwnTime own);
/// For a sprite that has just been attached, and still has its own group and rate.
void keep_own_time(SpriteStore& store, Location at);
/// Works out the group and the rate of those sprites that inherit their time. Parents come before their children.
void follow_parents_time(SceneState& state, std::span<const Slot> sprites);
/// If the sprite has a shape that is timed, starts the shared clock of its group.
void start_clock_of_shape(SceneState& state, Location at);

/// The sprites that despawn within an update. They stay until its end, but their time stops, as does that of all that
/// is attached to them.
class Endings {
public:
    /// With `matters`, something else may still ask when it ends.
    void add(SpriteStore& store, Location at, Time when, bool matters);
    /// Whether any end matters.
    [[nodiscard]] bool any() const noexcept { return any_; }
    /// The moment in the update; `max_time` if neither the sprite nor an ancestor ends in it.
    [[nodiscard]] Time end_of(const SpriteStore& store, Location at) const noexcept;
    [[nodiscard]] std::span<const SpriteId> sprites() const noexcept { return sprites_; }
    void restart(std::size_t scene_size);

private:
    std::vector<SpriteId> sprites_;
    bool any_ = false;
};

} // namespace flipsheet
