#pragma once

#include "anim/machine_rules.hpp"
#include "scene/content/content_registry.hpp"
#include "scene/scene_state.hpp"

namespace flipsheet {

/// What an animated sprite is playing, as a value that can be changed and then shown.
struct Playback {
    Playhead playhead{};
    std::uint32_t clip = 0; ///< The index of a clip or a set of facings.
    bool despawn_at_end = false;
};

/// Its `AnimationState::Flag`s, but for `backward`.
std::uint16_t flags_of(const Playback& playback) noexcept;

/// Whether time does nothing to a playhead.
inline bool is_stopped(const Playhead& playhead) noexcept {
    const std::int64_t speed = playhead.speed.raw();
    return playhead.paused || speed == 0 ||
           (playhead.finished && !playhead.fresh && (speed < 0) == (playhead.position <= Time::zero()));
}

/// Reads and writes the columns of playback, and keeps them consistent. It holds only two references.
class AnimationSystem {
public:
    AnimationSystem(const ContentRegistry& registry, SceneState& scene_state) noexcept
        : content(registry), state(scene_state) {}

    const ContentRegistry& content;
    SceneState& state;

    [[nodiscard]] SpriteStore& store() const noexcept { return state.sprites.store(); }
    /// None for a stale handle or a still sprite.
    [[nodiscard]] Location find_animated(SpriteId id) const noexcept {
        const Location at = store().find(id);
        return at && store().has(at, flag::animated) ? at : Location{};
    }
    [[nodiscard]] FLIPSHEET_INLINE Heading heading(Location at) const noexcept {
        return store().get(column::heading, at).heading();
    }
    /// For a sprite that may now play a set with another number of facings.
    void forget_facing(Location at) const noexcept;
    /// What a clip or a set of facings comes to for a sprite.
    [[nodiscard]] FLIPSHEET_INLINE ResolvedClip resolve(Location at, std::uint32_t clip) const noexcept {
        const ClipEntry& entry = content.clips()[clip];
        return entry.clip ? ResolvedClip{clip, entry, std::nullopt} : content.resolve(clip, heading(at));
    }

    /// For an animated sprite.
    [[nodiscard]] Playback read(Location at) const noexcept;
    /// Whether the sprite could move to the clip's sheet. It cannot if that would take one bucket too many.
    [[nodiscard]] bool can_show(Location at, std::uint32_t clip) const noexcept;
    /// Makes the sprite play that, and returns its row. With `rejoin` it counts as having changed sheets.
    /// Unless `can_show`, it becomes still instead.
    Location show(Location at, const Playback& playback, bool rejoin = false) const;
    /// Does the same for a sprite that has just been added, on the sheet of the clip that is `shown`.
    void show_first(Location at, const Playback& playback, const ResolvedClip& shown) const;
    /// The part of `show` that sets the countdown, for a sprite that is animated. Returns the frame.
    std::uint32_t schedule(Location at, const Playback& playback, const ClipEntry& shown) const;
    /// Reads and shows a sprite, if it is animated: after a change to its queue, its hit-stop or its content.
    void refresh(Location at) const;
    /// Takes away its clip, queue and machine, if it has them. It holds its frame.
    void make_still(Location at) const;

    [[nodiscard]] const std::vector<Cue>& queue(Location at) const noexcept {
        return state.queues[store().get(column::queue, at)];
    }
    void push_cue(Location at, const Cue& cue) const;
    /// Calls `change(cues)` if the sprite has a queue, which may take cues away.
    template <class Change> void change_queue(Location at, Change change) const {
        if (const std::uint32_t number = store().get(column::queue, at); number != 0) {
            change(state.queues[number]);
            if (state.queues[number].empty()) {
                state.queues.remove(store().cell(column::queue, at));
            }
        }
    }

    [[nodiscard]] const Fades& fades(Location at) const noexcept { return state.fades[store().get(column::fades, at)]; }
    /// The sprite must then be shown again, unless it has none now.
    void set_fades(Location at, const Fades& fades) const;
    void end_fades(Location at) const;
    /// Calls `change(fades)` for a sprite that has that machine. `fades` is null if it can have none.
    template <class Change> void change_fades(Location at, const MachineEntry& entry, Change change) const {
        if (!MachineRules::of(entry.machine).has_fades && store().get(column::fades, at) == 0) [[likely]] {
            return change(nullptr);
        }
        Fades own = fades(at);
        change(&own);
        set_fades(at, own);
    }

    /// Null if the sprite has none.
    [[nodiscard]] const MachineEntry* machine(Location at) const noexcept {
        const std::uint32_t index = store().get(column::machine, at);
        return index != no_machine ? &content.machines()[index] : nullptr;
    }
    [[nodiscard]] MachineState machine_state(Location at, const StateMachine& rules) const noexcept;
    void set_machine(Location at, std::uint32_t index, const MachineState& machine_state) const;
    void end_machine(Location at) const;
    void end_queue_and_machine(Location at) const;

    [[nodiscard]] const Signals& signals(Location at) const noexcept {
        return state.signals[store().get(column::signals, at)];
    }
    /// Calls `change(signals)`, which may not change any other sprite's.
    template <class Change> void change_signals(Location at, Change change) const {
        std::uint32_t& number = store().edit(column::signals, at);
        Signals& own = state.signals.ensure(number);
        change(own);
        if (!own.reports && own.timers.empty()) {
            state.signals.remove(number);
        }
    }
    /// If the sprite reports its states, has the next update look at it. With `entered`, its machine has begun a state.
    void note_change(Location at, bool entered = false) const;
    /// Whether the sprite's windows matter to an update, which must then look at each change of its frame.
    [[nodiscard]] bool watches_windows(Location at) const noexcept {
        const MachineEntry* entry = machine(at);
        return (store().get(column::signals, at) != 0 && signals(at).reports) ||
               (entry != nullptr && MachineRules::of(entry->machine).has_windows);
    }
    /// Whether it has a hit-stop, a fade or a trigger with a lifetime, which each update must then count down.
    [[nodiscard]] bool has_timers(Location at) const {
        return store().get(column::hold, at) > 0 || store().get(column::fades, at) != 0 ||
               (store().get(column::signals, at) != 0 && !signals(at).timers.empty());
    }
    /// Has the next update play a sprite by `anim::advance`, if it plays at all.
    void make_due(Location at) const;

    /// For a sprite whose queue, machine or machine's clip has changed under it: it is to leave its loop only if
    /// something still waits for that.
    void review_release(Location at) const;

private:
    FLIPSHEET_NOINLINE std::uint32_t schedule_in_full(Location at, const Playback& playback,
                                                      const ClipEntry& shown) const;
    std::uint32_t schedule_with_plans(Location at, const Playback& playback, const ResolvedClip& shown) const;
};

} // namespace flipsheet
